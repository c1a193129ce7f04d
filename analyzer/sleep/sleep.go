package sleep

import (
	_ "embed"
	"go/ast"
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
		if waitsForPage(pass, cursor) && !pass.Polls(cursor) && !inRouteHandler(pass, cursor) {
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

func inRouteHandler(pass *check.Pass, cursor inspector.Cursor) bool {
	for signature := range suite.Function(cursor).Preorder((*ast.FuncType)(nil)) {
		return slices.ContainsFunc(signature.Node().(*ast.FuncType).Params.List, func(param *ast.Field) bool {
			return pwtypes.Name(pass.TypesInfo.TypeOf(param.Type)) == "Route"
		})
	}
	return false
}
