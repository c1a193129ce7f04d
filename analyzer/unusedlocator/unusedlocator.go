package unusedlocator

import (
	_ "embed"
	"strings"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
	"github.com/healfix/healfix/internal/pwtypes"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for _, call := range pass.Calls {
		if targets, whole := call.Results(); !whole || (len(targets) > 0 && !suite.Blank(targets[0])) {
			continue
		}
		switch made := pwtypes.Name(pass.TypesInfo.TypeOf(call.CallExpr)); {
		case made == "Locator" || made == "FrameLocator":
			pass.Findf(call, "this locator is never used, so nothing is looked up; act on it, or call WaitFor")
		case strings.HasSuffix(made, "Assertions"):
			pass.Findf(call, "this assertion is never finished, so nothing is checked; add ToBeVisible or the like")
		}
	}
}
