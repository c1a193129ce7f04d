package prune

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A slot is a place for text in a locator: the argument of one of these methods, or one of these options.
var (
	methodSlots = []string{"Locator", "FrameLocator", "GetByAltText", "GetByLabel", "GetByPlaceholder", "GetByRef", "GetByTestId", "GetByText", "GetByTitle"}
	optionSlots = []string{"Name", "Description", "HasText", "HasNotText"}
)

func isSlot(name string) bool {
	return slices.Contains(methodSlots, name) || slices.Contains(optionSlots, name)
}

// selectorMethods gives the least number of arguments with which a method takes a selector first.
// With fewer, it is a locator's method of the same name.
var selectorMethods = map[string]int{
	"Check": 1, "Click": 1, "Dblclick": 1, "Focus": 1, "Hover": 1, "InnerHTML": 1, "InnerText": 1, "InputValue": 1,
	"IsChecked": 1, "IsDisabled": 1, "IsEditable": 1, "IsEnabled": 1, "IsHidden": 1, "IsVisible": 1,
	"QuerySelector": 1, "QuerySelectorAll": 1, "Tap": 1, "TextContent": 1, "Uncheck": 1, "WaitForSelector": 1,
	"DispatchEvent": 2, "DragAndDrop": 2, "EvalOnSelector": 2, "EvalOnSelectorAll": 2, "Fill": 2, "GetAttribute": 2,
	"Press": 2, "SelectOption": 2, "SetChecked": 2, "SetInputFiles": 2, "Type": 2,
}

// A supply is a form of text that a declaration may put into a slot.
type supply struct {
	form form
	in   *declaration
}

func (s *Source) findSupplies() {
	flow := newFlow(s.declarations)
	// The app's own packages have Name fields and Check methods too, but cannot make a locator.
	browsing := map[string]bool{}
	for name, file := range s.files {
		if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return s.mayBrowse(importPath(spec)) }) {
			browsing[filepath.Dir(name)] = true
		}
	}
	for _, d := range s.declarations {
		add := func(slot string, value ast.Expr) {
			if !browsing[d.dir] {
				return
			}
			for _, form := range flow.forms(value, d) {
				s.supplies[slot] = append(s.supplies[slot], supply{form, d})
			}
		}
		ast.PreorderStack(d.node, nil, func(node ast.Node, parents []ast.Node) bool {
			switch node := node.(type) {
			case *ast.BasicLit:
				if text, err := strconv.Unquote(node.Value); err == nil && node.Kind == token.STRING {
					s.literals[text] = true
				}
			case *ast.KeyValueExpr:
				if key, ok := node.Key.(*ast.Ident); ok && slices.Contains(optionSlots, key.Name) {
					add(key.Name, node.Value)
				}
			case *ast.SelectorExpr:
				s.supplyAt(node, parents, d, add)
			}
			return true
		})
	}
}

// supplyAt adds what goes into slots at x.Name. A nil value is any text.
func (s *Source) supplyAt(selector *ast.SelectorExpr, parents []ast.Node, d *declaration, add func(slot string, value ast.Expr)) {
	name, parent := selector.Sel.Name, parents[len(parents)-1]
	call, _ := parent.(*ast.CallExpr)
	called := call != nil && call.Fun == selector
	if path, isPackage := d.packageOf(selector); isPackage {
		if s.unreadable(path) {
			for _, slot := range slices.Concat(methodSlots, optionSlots) {
				add(slot, nil) // code that cannot be read may build any locator
			}
		}
		// A variable may hide the package's name, and then has methods.
		if !called {
			return
		}
	}
	least, takesSelector := selectorMethods[name]
	switch assignment, _ := parent.(*ast.AssignStmt); {
	case slices.Contains(optionSlots, name):
		if assignment != nil && slices.Contains(assignment.Lhs, ast.Expr(selector)) {
			add(name, nil)
		}
	case takesSelector && !called:
		add("Locator", nil)
	case takesSelector:
		if args := slices.DeleteFunc(slices.Clone(call.Args), isOptions); len(args) >= least {
			add("Locator", args[0])
			if name == "DragAndDrop" {
				add("Locator", args[1])
			}
		}
	case !slices.Contains(methodSlots, name):
	case !called:
		add(name, nil)
	case len(call.Args) > 0 && !isAssertion(parents[len(parents)-2]):
		add(name, call.Args[0])
	}
}

// packageOf returns the import path that x stands for in x.Name, if any.
func (d *declaration) packageOf(selector *ast.SelectorExpr) (path string, ok bool) {
	if id, isName := selector.X.(*ast.Ident); isName {
		path, ok = d.imports[id.Name]
	}
	return path, ok
}

func isOptions(arg ast.Expr) bool {
	if literal, ok := arg.(*ast.CompositeLit); ok {
		typeName, ok := literal.Type.(*ast.SelectorExpr)
		return ok && strings.HasSuffix(typeName.Sel.Name, "Options")
	}
	return false
}

// isAssertion recognises what follows expect.Locator(x), which takes a locator and makes none.
func isAssertion(next ast.Node) bool {
	selector, ok := next.(*ast.SelectorExpr)
	return ok && (selector.Sel.Name == "Not" || strings.HasPrefix(selector.Sel.Name, "To"))
}
