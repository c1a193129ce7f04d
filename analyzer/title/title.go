package title

import (
	_ "embed"

	"github.com/healfix/healfix/analyzer/internal/check"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, OptIn: true, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for _, call := range pass.Calls {
		if call.Method == "GetByTitle" {
			pass.Findf(call.Name, "GetByTitle goes by a tooltip; use GetByRole with a name")
		}
	}
}
