package positional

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
		if call.Method == "First" || call.Method == "Nth" || call.Method == "Last" {
			pass.Findf(call.Name, "%s picks by position; use Filter, or a locator with one match", call.Method)
		}
	}
}
