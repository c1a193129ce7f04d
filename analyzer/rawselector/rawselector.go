package rawselector

import (
	_ "embed"

	"github.com/healfix/healfix/analyzer/internal/check"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, OptIn: true, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for _, s := range pass.Selectors {
		pass.Findf(s, "selector %s is raw; use GetByRole, GetByLabel or GetByTestId", check.Quote(s.Text))
	}
}
