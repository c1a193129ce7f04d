package stockassert

import (
	_ "embed"
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
	"github.com/healfix/healfix/internal/pwtypes"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for _, clash := range pass.Clashes {
		pass.Fixf(clash.Wrapped, fix(pass, clash.Stock),
			"this may be a healing object, on which playwright.NewPlaywrightAssertions' checks panic; use heal.NewAssertions")
	}
}

func fix(pass *check.Pass, stock []*ast.CallExpr) (edits []analysis.TextEdit) {
	for _, call := range stock {
		heal, imported := pass.Qualifier(call.Pos(), suite.IsShim)
		if !imported || !keepsImport(pass, pass.FileAt(call.Pos())) {
			return nil
		}
		edits = append(edits, check.Replace(call.Fun, heal+"NewAssertions"))
	}
	return edits
}

// keepsImport reports whether a file names playwright-go for more than its assertions.
func keepsImport(pass *check.Pass, file *ast.File) bool {
	for node := range ast.Preorder(file) {
		if qualified, ok := node.(*ast.SelectorExpr); ok && pass.TypesInfo.Selections[qualified] == nil {
			if pwtypes.Declares(pass.TypesInfo.Uses[qualified.Sel]) && qualified.Sel.Name != "NewPlaywrightAssertions" {
				return true
			}
		}
	}
	return false
}
