package analyzer_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/healfix/healfix/analyzer"
)

// TestChecks runs each check on the package of its name in testdata/src.
// The checks that read the sidecar share one package, and are tested there.
func TestChecks(t *testing.T) {
	if err := analyzer.Choose(analyzer.Choice{Enable: []string{"all"}, Banned: []string{`^\.js-`}}); err != nil {
		t.Fatal(err)
	}
	testdata, err := filepath.Abs("../testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range analyzer.All() {
		if _, err := os.Stat(filepath.Join(check.Name, "doc.go")); err == nil {
			t.Run(check.Name, func(t *testing.T) {
				t.Parallel()
				analysistest.RunWithSuggestedFixes(t, testdata, check, check.Name)
			})
		}
	}
}

func TestManualListsEveryCheck(t *testing.T) {
	manual, err := os.ReadFile("../docs/checks.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range analyzer.All() {
		if !strings.Contains(string(manual), "| `"+check.Name+"` |") {
			t.Errorf("docs/checks.md has no row for %s", check.Name)
		}
	}
}
