package suite

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/healfix/healfix/internal/pwtypes"
)

// A Call is a call of a playwright-go method.
type Call struct {
	Cursor inspector.Cursor
	*ast.CallExpr
	// Receiver is the type that declares the method, such as "Page".
	Receiver, Method string
	// On is the expression before the dot, and Name the one after it.
	On        ast.Expr
	Name      *ast.Ident
	Signature *types.Signature
}

// Call returns the call of a playwright-go method that is at the cursor, if there is one.
func (s *Suite) Call(cursor inspector.Cursor) (Call, bool) {
	expr, ok := cursor.Node().(*ast.CallExpr)
	if !ok {
		return Call{}, false
	}
	receiver, method, ok := pwtypes.Method(s.info, expr)
	selection, _ := ast.Unparen(expr.Fun).(*ast.SelectorExpr)
	if !ok || selection == nil || s.info.Types[selection.X].IsType() {
		return Call{}, false
	}
	return Call{cursor, expr, receiver, method, selection.X, selection.Sel, s.info.TypeOf(expr.Fun).(*types.Signature)}, true
}

var (
	actors  = strings.Fields("Page Frame Locator ElementHandle Keyboard Mouse Touchscreen")
	actions = strings.Fields(`Blur Check Clear Click Dblclick DispatchEvent Down DragAndDrop DragTo Drop Fill Focus Hover InsertText Move
		Press PressSequentially ScrollIntoViewIfNeeded SelectOption SelectText SetChecked SetInputFiles Tap Type Uncheck Up Wheel`)
	navigations = strings.Fields("Goto GoBack GoForward Reload SetContent")
	glances     = strings.Fields("IsVisible IsHidden Count All AllTextContents AllInnerTexts URL Title")
)

// Acts reports whether the call does something to the page as a user would.
func (c Call) Acts() bool {
	return slices.Contains(actors, c.Receiver) && slices.Contains(actions, c.Method)
}

// Asserts reports whether the call is a retrying assertion.
func (c Call) Asserts() bool {
	return strings.HasSuffix(c.Receiver, "Assertions") && (strings.HasPrefix(c.Method, "To") || strings.HasPrefix(c.Method, "NotTo"))
}

// Glances reports whether the call is a read that returns at once, without waiting for an element.
func (c Call) Glances() bool {
	return slices.Contains(actors, c.Receiver) && slices.Contains(glances, c.Method)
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

// OptionsOf returns the type of a playwright-go method's options, which are its variadic parameter.
func OptionsOf(method *types.Func) *types.Named {
	params := method.Signature().Params()
	return types.Unalias(params.At(params.Len() - 1).Type().(*types.Slice).Elem()).(*types.Named)
}
