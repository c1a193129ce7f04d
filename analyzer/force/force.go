package force

import (
	_ "embed"
	"go/ast"
	"go/constant"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/flow"
	"github.com/healfix/healfix/internal/pwtypes"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for cursor := range pass.Top.Preorder((*ast.KeyValueExpr)(nil), (*ast.AssignStmt)(nil)) {
		var field, value ast.Expr
		switch node := cursor.Node().(type) {
		case *ast.KeyValueExpr:
			field, value = node.Key, node.Value
		case *ast.AssignStmt:
			field, value = node.Lhs[0], node.Rhs[0]
		}
		if option := flow.Object(pass.TypesInfo, field); pwtypes.Declares(option) && option.Name() == "Force" && pointsToTrue(pass, value) {
			pass.Findf(field, "Force skips the checks that a user could do this; wait for the element, or close what covers it")
		}
	}
}

// pointsToTrue accepts playwright.Bool(true), new(true) and a suite's own helper of that shape.
func pointsToTrue(pass *check.Pass, expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 {
		return false
	}
	return pass.TypesInfo.Types[call.Args[0]].Value == constant.MakeBool(true)
}
