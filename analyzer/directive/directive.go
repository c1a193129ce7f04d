package directive

import (
	_ "embed"

	"github.com/healfix/healfix/analyzer/internal/check"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for _, d := range pass.Directives {
		if d.Fault != "" {
			pass.Findf(d, "this directive is faulty: %s", d.Fault)
		}
	}
}
