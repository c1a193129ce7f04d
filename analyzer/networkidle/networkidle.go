package networkidle

import (
	_ "embed"
	"go/ast"
	"strings"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/internal/pwtypes"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for cursor := range pass.Top.Preorder((*ast.Ident)(nil)) {
		if state := pass.TypesInfo.Uses[cursor.Node().(*ast.Ident)]; pwtypes.Declares(state) && strings.HasSuffix(state.Name(), "StateNetworkidle") {
			pass.Findf(cursor.Node(), "networkidle is slow or flaky; wait for what the page should show")
		}
	}
}
