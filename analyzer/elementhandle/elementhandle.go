package elementhandle

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

// instead holds what to use in place of each method.
var instead = map[string]string{
	"QuerySelector": "Locator", "QuerySelectorAll": "Locator and All", "ElementHandles": "All", "ElementHandle": "the locator itself",
}

func run(pass *check.Pass) {
	for _, call := range pass.Calls {
		// A query within a handle goes away with the finding on that handle.
		if better := instead[call.Method]; better != "" && call.Receiver != "ElementHandle" && (call.Method != "ElementHandle" || actedOn(pass, call)) {
			pass.Findf(call.Name, "%s gives a handle that goes stale when the page renders again; use %s", call.Method, better)
		}
	}
}

func actedOn(pass *check.Pass, made suite.Call) bool {
	return slices.ContainsFunc(pass.Uses(made), func(use inspector.Cursor) bool {
		call, ok := pass.Call(use.Parent().Parent())
		return ok && call.On == use.Node() && call.Acts()
	})
}
