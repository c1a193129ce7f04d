package plan_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// healAt returns evidence that the selector #old, on a line of func TestA, was healed to a role.
func healAt(root, file string, line int, tags ...string) plan.Evidence {
	link := locator.Select("#old")
	link.Stack = locator.Stack{{File: file, Line: line, Func: "example.com/app.TestA"}}
	fix := locator.Fix{To: 1, Links: locator.Chain{locator.Call("GetByRole", "tab")}}
	event := sidecar.Event{
		ID: "1", Outcome: sidecar.Healed, Verdict: sidecar.Passed, Stack: link.Stack, Locator: locator.Chain{link},
		Candidates: []sidecar.Candidate{{Candidate: strategies.Candidate{Score: 95}, Fixes: []locator.Fix{fix}}},
	}
	run := sidecar.TestRun{TestID: sidecar.TestID{Package: ".", Test: "TestA"}, Tags: tags, Verdict: sidecar.Passed, Events: []sidecar.Event{event}}
	return plan.Evidence{Root: root, Runs: []sidecar.TestRun{run}}
}

const (
	pageFile = "package app\n\nimport \"github.com/mxschmitt/playwright-go\"\n\nvar page playwright.Page\n"
	testFile = "package app\n\nfunc TestA() { page.Locator(\"#old\") }\n"
)

func TestOnlyTheEditedBytesChange(t *testing.T) {
	root := newModule(t)
	before := "\ufeff//go:build e2e\r\n\r\npackage app // é\r\nfunc  TestA( ) {   page.Locator( \"#old\" ) /* x */ }"
	want := "\ufeff//go:build e2e\r\n\r\npackage app // é\r\n\r\nimport \"github.com/mxschmitt/playwright-go\"\r\n" +
		"func  TestA( ) {   page.GetByRole(*playwright.AriaRoleTab) /* x */ }"
	write(t, filepath.Join(root, "page.go"), pageFile)
	write(t, filepath.Join(root, "a b.go"), before)
	link := filepath.Join(t.TempDir(), "lé nk")
	must(0, os.Symlink(root, link))(t)

	program := must(plan.Load(link, nil, nil, healAt(link, "a b.go", 4, "e2e")))(t)
	if changes := must(program.Changes(program.Plan(plan.Options{})))(t); len(changes) != 1 || string(changes[0].After) != want {
		t.Errorf("got:\n%s\nwant %q", patch.Diff(root, changes), want)
	}
}

func TestPackageThatDoesNotImportPlaywright(t *testing.T) {
	root := newModule(t)
	write(t, filepath.Join(root, "kit", "kit.go"), strings.Replace(pageFile, "var page", "var Page", 1))
	write(t, filepath.Join(root, "a.go"), "package app\n\nimport kit \"example.com/app/kit\"\n\nfunc TestA() { kit.Page.Locator(\"#old\") }\n")
	program := must(plan.Load(root, nil, nil, healAt(root, "a.go", 5)))(t)
	if diff := patch.Diff(root, must(program.Changes(program.Plan(plan.Options{})))(t)); !strings.Contains(diff, "+import \"github.com/mxschmitt/playwright-go\"") {
		t.Errorf("the import is not added:\n%s", diff)
	}
}

func TestFilesThatAreNeverWritten(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "a.go")
	write(t, outside, testFile)
	root := newModule(t)
	write(t, filepath.Join(root, "page.go"), pageFile)
	must(0, os.Symlink(outside, filepath.Join(root, "linked.go")))(t)
	for _, file := range []string{"linked.go", outside, filepath.ToSlash(must(filepath.Rel(root, outside))(t))} {
		items := must(plan.Load(root, nil, nil, healAt(root, file, 3)))(t).Plan(plan.Options{})
		if len(items) == 0 || items[0].Status != plan.Blocked || items[0].Edits != nil {
			t.Errorf("%s: items = %+v, want a blocked one", file, items)
		}
	}
}

func TestSourceThatDoesNotCompileIsAnError(t *testing.T) {
	root := newModule(t)
	write(t, filepath.Join(root, "page.go"), pageFile)
	write(t, filepath.Join(root, "a.go"), testFile)
	program := must(plan.Load(root, nil, nil, healAt(root, "a.go", 3)))(t)
	at := strings.Index(testFile, "Locator")
	broken := plan.Item{Edits: []patch.Edit{{File: filepath.Join(root, "a.go"), Start: at, End: at, Text: "No"}}}
	if _, err := program.Changes([]plan.Item{broken}); err == nil || !strings.Contains(err.Error(), "NoLocator undefined") {
		t.Errorf("Changes: %v, want the type error", err)
	}

	write(t, filepath.Join(root, "b.go"), "package app\n\nvar _ = missing\n")
	if _, err := plan.Load(root, nil, nil, healAt(root, "a.go", 3)); err == nil || !strings.Contains(err.Error(), "undefined: missing") {
		t.Errorf("Load: %v, want the type error", err)
	}
}
