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

// Navigates reports whether the call loads a page.
func (c Call) Navigates() bool {
	return slices.Contains(actors, c.Receiver) && slices.Contains(navigations, c.Method)
}

// Waits reports whether the call returns once the page has reached some state, and fails if it does not.
func (c Call) Waits() bool {
	waits := strings.HasPrefix(c.Method, "WaitFor") || strings.HasPrefix(c.Method, "Expect")
	return c.Asserts() || c.Navigates() || (waits && c.Method != "WaitForTimeout" && slices.Contains(actors, c.Receiver))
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

// Results returns what the statement around a call assigns its results to. A call that stands alone has none.
// It reports false if the call is part of something larger.
func (c Call) Results() (targets []ast.Expr, whole bool) {
	switch parent := c.Cursor.Parent().Node().(type) {
	case *ast.ExprStmt:
		return nil, true
	case *ast.AssignStmt:
		return parent.Lhs, len(parent.Rhs) == 1 && c.Cursor.ParentEdgeKind() == edge.AssignStmt_Rhs
	}
	return nil, false
}

// Blank reports whether an expression is _.
func Blank(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return ok && name.Name == "_"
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

// OptionsOf returns the type of a playwright-go method's options, which are its variadic parameter.
func OptionsOf(method *types.Func) *types.Named {
	params := method.Signature().Params()
	return types.Unalias(params.At(params.Len() - 1).Type().(*types.Slice).Elem()).(*types.Named)
}
