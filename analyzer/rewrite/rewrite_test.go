package rewrite_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/txtar"

	"github.com/healfix/healfix/analyzer/rewrite"
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

func TestChecks(t *testing.T) {
	root := t.TempDir()
	archive, err := txtar.ParseFile("testdata/suite.txtar")
	mod, modErr := os.ReadFile("../../go.mod")
	sum, sumErr := os.ReadFile("../../go.sum")
	if err := errors.Join(err, modErr, sumErr); err != nil {
		t.Fatal(err)
	}
	source := string(archive.Files[0].Data)
	archive.Files = append(archive.Files,
		txtar.File{Name: "go.mod", Data: []byte(strings.Replace(string(mod), "github.com/healfix/healfix", "example.com/app", 1))},
		txtar.File{Name: "go.sum", Data: sum},
		txtar.File{Name: "e2e/a.go.golden", Data: []byte(strings.Replace(source, `Locator("#save")`, `Locator("#publish")`, 1))})
	files, err := txtar.FS(archive)
	if err == nil {
		err = errors.Join(os.CopyFS(root, files), record(root, source))
	}
	if err != nil {
		t.Fatal(err)
	}
	// analysistest takes one analyzer, and wants every expectation met by it.
	all := *rewrite.Analyzers[0]
	all.Run = func(pass *analysis.Pass) (_ any, err error) {
		for _, check := range rewrite.Analyzers {
			pass.Analyzer = check
			_, failure := check.Run(pass)
			err = errors.Join(err, failure)
		}
		pass.Analyzer = &all
		return nil, err
	}
	analysistest.RunWithSuggestedFixes(t, root, &all, "./e2e")
}

func record(root, source string) (err error) {
	run := sidecar.Open(root, ".healfix").NewLog(nil).Begin(sidecar.TestID{Package: "e2e", Test: "TestA"})
	for i, line := range strings.Split(source, "\n") {
		words := regexp.MustCompile(`event (\S+) (\S+) (\S+)`).FindStringSubmatch(line)
		if words == nil {
			continue
		}
		link := locator.Select(words[2])
		link.Stack = locator.Stack{{File: "e2e/a.go", Line: i + 1, Func: "example.com/app/e2e.TestA"}}
		event := sidecar.Event{Outcome: sidecar.Outcome(words[1]), Stack: link.Stack, Locator: locator.Chain{link}}
		if words[3] != "-" {
			fix := locator.Fix{To: 1, Links: locator.Chain{locator.Select(words[3])}}
			event.Candidates = []sidecar.Candidate{{Candidate: strategies.Candidate{Score: 95}, Fixes: []locator.Fix{fix}}}
		}
		err = errors.Join(err, run.Event(event))
	}
	return errors.Join(err, run.End(sidecar.PassedByHealing, nil))
}

func TestEachCheckHasItsOwnDoc(t *testing.T) {
	for _, check := range rewrite.Analyzers {
		if !strings.HasPrefix(check.Doc, "reports a") || strings.Contains(check.Doc, "# ") || strings.Contains(check.Doc, "package rewrite") {
			t.Errorf("%s: %q", check.Name, check.Doc)
		}
	}
}
