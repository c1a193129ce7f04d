package sleep

import (
	_ "embed"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
	"github.com/healfix/healfix/internal/pwtypes"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for cursor := range pass.Top.Preorder((*ast.CallExpr)(nil)) {
		if waitsForPage(pass, cursor) && !pass.Polls(cursor) && !inRouteHandler(pass, cursor) && !betweenEqualReads(pass, cursor) {
			pass.Findf(cursor.Node(), "a fixed sleep is slow or flaky; wait for what should happen, with an assertion or WaitFor")
		}
	}
}

func waitsForPage(pass *check.Pass, cursor inspector.Cursor) bool {
	if call, ok := pass.Call(cursor); ok {
		return call.Method == "WaitForTimeout"
	}
	call := cursor.Node().(*ast.CallExpr)
	callee := typeutil.StaticCallee(pass.TypesInfo, call)
	if callee == nil || callee.FullName() != "time.Sleep" || pass.TypesInfo.Types[call.Args[0]].Value == nil {
		return false
	}
	_, follows := pass.StepBefore(cursor)
	return follows
}

// betweenEqualReads reports whether the same thing is read before and after a sleep, to see that it does not change.
func betweenEqualReads(pass *check.Pass, sleep inspector.Cursor) bool {
	var before suite.Call
	for cursor := range suite.Function(sleep).Preorder((*ast.CallExpr)(nil)) {
		call, ok := pass.Call(cursor)
		switch {
		case !ok || !call.Acts() && !call.Waits() && call.Signature.Results().Len() < 2:
		case call.End() < sleep.Node().Pos():
			before = call
		default:
			return !call.Acts() && !call.Navigates() && before.Method == call.Method && types.ExprString(before.On) == types.ExprString(call.On)
		}
	}
	return false
}

func inRouteHandler(pass *check.Pass, cursor inspector.Cursor) bool {
	for signature := range suite.Function(cursor).Preorder((*ast.FuncType)(nil)) {
		return slices.ContainsFunc(signature.Node().(*ast.FuncType).Params.List, func(param *ast.Field) bool {
			return pwtypes.Name(pass.TypesInfo.TypeOf(param.Type)) == "Route"
		})
	}
	return false
}
