package pause

import (
	_ "embed"
	"go/ast"
	"regexp"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

var aid = regexp.MustCompile(`^(?i:pause|debug)`)

func run(pass *check.Pass) {
	for _, call := range pass.Calls {
		if call.Receiver != "Page" || call.Method != "Pause" || suite.Conditional(call.Cursor) {
			continue
		}
		if function, ok := suite.Function(call.Cursor).Node().(*ast.FuncDecl); !ok || !aid.MatchString(function.Name.Name) {
			pass.Findf(call.Name, "Pause stops a headed run until somebody resumes it; remove it")
		}
	}
}
