package droppederror

import (
	_ "embed"
	"go/ast"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/flow"
	"github.com/healfix/healfix/analyzer/internal/suite"
	"github.com/healfix/healfix/internal/pwtypes"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for _, call := range pass.Calls {
		targets, whole := call.Results()
		if !whole || call.Signature.Results().Len() == 0 || (!call.Acts() && !call.Waits()) {
			continue
		}
		if len(targets) > 0 && (!suite.Blank(targets[len(targets)-1]) || mayFail(pass, call)) {
			continue
		}
		if call.Asserts() {
			pass.Findf(call.Name, "the error of %s is dropped, so this assertion cannot fail", call.Method)
		} else {
			pass.Findf(call.Name, "the error of %s is dropped, so the test goes on when it fails", call.Method)
		}
	}
}

// mayFail reports whether the author has a reason to assign the call's error to _.
func mayFail(pass *check.Pass, call suite.Call) bool {
	switch {
	case pass.Polls(call.Cursor):
		return true
	case call.Asserts():
		return false
	case call.Waits() && !call.Navigates():
		return true
	}
	return call.Option("Timeout") != nil || inBackground(pass, suite.Function(call.Cursor))
}

// inBackground reports whether a function is a closure that is deferred, started with go, or left as a cleanup or a handler.
func inBackground(pass *check.Pass, function inspector.Cursor) bool {
	call, ok := function.Parent().Node().(*ast.CallExpr)
	if !ok {
		return false
	}
	if kind := function.Parent().ParentEdgeKind(); kind == edge.DeferStmt_Call || kind == edge.GoStmt_Call {
		return true
	}
	callee := flow.Object(pass.TypesInfo, call.Fun)
	return callee != nil && (strings.HasSuffix(callee.Name(), "Cleanup") || (pwtypes.Declares(callee) && !strings.HasPrefix(callee.Name(), "Expect")))
}
