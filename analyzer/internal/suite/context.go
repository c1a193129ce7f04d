package suite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/healfix/healfix/analyzer/internal/flow"
	"github.com/healfix/healfix/internal/pwtypes"
)

// Function returns the innermost function or closure around a cursor; at the top level, the cursor's file.
func Function(cursor inspector.Cursor) inspector.Cursor {
	for function := range cursor.Parent().Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.File)(nil)) {
		return function
	}
	return cursor
}

// Conditional reports whether a cursor lies in a branch of an if or a switch of its function.
func Conditional(cursor inspector.Cursor) bool {
	for function := Function(cursor); cursor != function; cursor = cursor.Parent() {
		if isBranch(cursor) {
			return true
		}
	}
	return false
}

func isBranch(cursor inspector.Cursor) bool {
	kind := cursor.ParentEdgeKind()
	return kind == edge.IfStmt_Body || kind == edge.IfStmt_Else || kind == edge.CaseClause_Body
}

// Uses returns where the call's function next uses the variable that takes its first result, until that is set again.
func (s *Suite) Uses(call Call) (uses []inspector.Cursor) {
	targets, whole := call.Results()
	if !whole || len(targets) == 0 || Blank(targets[0]) {
		return nil
	}
	v := flow.Object(s.info, targets[0])
	for cursor := range Function(call.Cursor).Preorder((*ast.Ident)(nil)) {
		if name := cursor.Node().(*ast.Ident); v != nil && s.info.Uses[name] == v && name.Pos() > call.End() {
			if cursor.ParentEdgeKind() == edge.AssignStmt_Lhs {
				break
			}
			uses = append(uses, cursor)
		}
	}
	return uses
}

// Polls reports whether a cursor lies in code that is tried again until it succeeds: a loop that
// ends on a condition, or a closure that is given to Eventually or the like.
func (s *Suite) Polls(cursor inspector.Cursor) bool {
	for outer := range cursor.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.FuncLit)(nil)) {
		switch node := outer.Node().(type) {
		case *ast.FuncLit:
			return s.isRetried(outer, node)
		case *ast.ForStmt:
			if node.Post == nil || leavesEarly(node.Body) {
				return true
			}
		case *ast.RangeStmt:
			if leavesEarly(node.Body) {
				return true
			}
		}
	}
	return false
}

func (s *Suite) isRetried(cursor inspector.Cursor, closure *ast.FuncLit) bool {
	if call, ok := cursor.Parent().Node().(*ast.CallExpr); ok {
		if callee := flow.Object(s.info, call.Fun); callee != nil {
			// The closure of ExpectPopup and its kin returns an error too, but runs once.
			if pwtypes.Declares(callee) {
				return false
			}
			name := strings.ToLower(callee.Name())
			if slices.ContainsFunc([]string{"eventually", "consistently", "retry", "poll", "until"}, func(word string) bool { return strings.Contains(name, word) }) {
				return true
			}
		}
	}
	// Whatever its taker is called, a closure that answers yes or no is a condition.
	results := s.info.TypeOf(closure).(*types.Signature).Results()
	return results.Len() > 0 && types.Identical(results.At(0).Type(), types.Typ[types.Bool])
}

func leavesEarly(body *ast.BlockStmt) (leaves bool) {
	ast.Inspect(body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			leaves = true
		case *ast.BranchStmt:
			leaves = leaves || node.Tok == token.BREAK
		case *ast.FuncLit:
			return false
		}
		return true
	})
	return leaves
}
