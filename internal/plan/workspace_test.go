package plan_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
)

func TestAnotherModulesWorkingUseHoldsASharedConstant(t *testing.T) {
	root := newModule(t)
	other := filepath.Join(root, "other")
	write(t, filepath.Join(root, "go.work"), "go 1.26.0\n\nuse (\n\t.\n\t./other\n)\n")
	write(t, filepath.Join(root, "page.go"), strings.Replace(pageFile, "var page", "const Old = \"#old\"\n\nvar Page", 1))
	write(t, filepath.Join(root, "a.go"), "package app\n\nfunc TestA() { Page.Locator(Old) }\n")
	write(t, filepath.Join(other, "go.mod"), "module example.com/other\n\ngo 1.26.0\n")
	write(t, filepath.Join(other, "b.go"), "package other\n\nimport \"example.com/app\"\n\nfunc TestB() { app.Page.Locator(app.Old) }\n")
	ev := healAt(root, "a.go", 3)
	ev.Runs[0].Events[0].Candidates[0].Fixes[0].Links = locator.Chain{locator.Select("#new")}
	editsConstant := func() bool {
		for _, item := range must(plan.Load(root, nil, nil, ev))(t).Plan(plan.Options{}) {
			for _, edit := range item.Edits {
				if filepath.Base(edit.File) == "page.go" {
					return true
				}
			}
		}
		return false
	}
	if !editsConstant() {
		t.Fatal("with no other use on record, the constant is not fixed")
	}

	link := locator.Select("#old")
	link.Stack = locator.Stack{{File: "b.go", Line: 5, Func: "example.com/other.TestB"}}
	log := sidecar.Open(other, ".healfix").NewLog(nil).Begin(sidecar.TestID{Package: ".", Test: "TestB"})
	must(0, log.End(sidecar.Passed, []sidecar.Use{{Call: "Click", Stack: link.Stack, Locator: locator.Chain{link}, Found: true}}))(t)
	if editsConstant() {
		t.Error("the constant is rewritten under the other module's working test")
	}
}
