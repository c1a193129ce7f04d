package suite

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/healfix/healfix/analyzer/internal/flow"
	"github.com/healfix/healfix/internal/pwtypes"
)

var (
	actors  = strings.Fields("Page Frame Locator ElementHandle Keyboard Mouse Touchscreen")
	actions = strings.Fields(`Blur Check Clear Click Dblclick DispatchEvent Down DragAndDrop DragTo Drop Fill Focus Hover InsertText Move
		Press PressSequentially ScrollIntoViewIfNeeded SelectOption SelectText SetChecked SetInputFiles Tap Type Uncheck Up Wheel`)
	navigations = strings.Fields("Goto GoBack GoForward Reload SetContent")
)

// Acts reports whether the call does something to the page as a user would.
func (c Call) Acts() bool {
	return slices.Contains(actors, c.Receiver) && slices.Contains(actions, c.Method)
}

// Asserts reports whether the call is a retrying assertion.
func (c Call) Asserts() bool {
	return strings.HasSuffix(c.Receiver, "Assertions") && (strings.HasPrefix(c.Method, "To") || strings.HasPrefix(c.Method, "NotTo"))
}

// Waits reports whether the call returns once the page has reached some state, and fails if it does not.
func (c Call) Waits() bool {
	waits := strings.HasPrefix(c.Method, "WaitFor") || strings.HasPrefix(c.Method, "Expect") || slices.Contains(navigations, c.Method)
	return c.Asserts() || (waits && c.Method != "WaitForTimeout" && slices.Contains(actors, c.Receiver))
}

// Option returns the value of a field in the call's options, if they are written in the call.
func (c Call) Option(name string) ast.Expr {
	if len(c.Args) == 0 {
		return nil
	}
	if options, ok := c.Args[len(c.Args)-1].(*ast.CompositeLit); ok {
		for _, field := range options.Elts {
			if pair, ok := field.(*ast.KeyValueExpr); ok {
				if key, ok := pair.Key.(*ast.Ident); ok && key.Name == name {
					return pair.Value
				}
			}
		}
	}
	return nil
}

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
		switch cursor.ParentEdgeKind() {
		case edge.IfStmt_Body, edge.IfStmt_Else, edge.CaseClause_Body:
			return true
		}
	}
	return false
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
	return closure.Type.Results.NumFields() > 0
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

// UsesBrowser reports whether a call is of a playwright-go method, or takes or returns one of its objects,
// or goes to another package that uses it.
func (s *Suite) UsesBrowser(call *ast.CallExpr) bool {
	callee := flow.Object(s.info, call.Fun)
	if callee != nil && s.marks.reaching[callee.Pkg()] {
		return true
	}
	if _, _, ok := pwtypes.Method(s.info, call); ok {
		return true
	}
	return slices.ContainsFunc(append([]ast.Expr{call}, call.Args...), func(expr ast.Expr) bool {
		return slices.Contains(actors, pwtypes.Name(s.info.TypeOf(expr)))
	})
}
