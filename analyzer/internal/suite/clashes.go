package suite

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/healfix/healfix/analyzer/internal/flow"
	"github.com/healfix/healfix/internal/pwtypes"
)

// A Clash is a wrapped page or locator that can reach playwright-go's own assertions.
type Clash struct {
	// Wrapped is the argument that holds it.
	Wrapped ast.Expr
	// Stock are the calls in this package that make those assertions; there are none if another package does.
	Stock []*ast.CallExpr
}

// IsShim reports whether a package is healfix's runtime/heal, or the copy that healfix init writes.
func IsShim(pkg *types.Package) bool {
	return pkg != nil && pkg.Name() == "heal" &&
		(pkg.Path() == "github.com/healfix/healfix/runtime/heal" || strings.Contains(pkg.Path(), "/.healfix/shim/"))
}

func (s *Suite) findClashes() {
	intoStock := s.objectTrace(func(v *types.Var) { s.marks.set(v, reachesStock) }, func(*ast.CallExpr, *types.Func) {})
	for _, call := range s.Calls {
		if call.Receiver != "PlaywrightAssertions" || (call.Method != "Locator" && call.Method != "Page") {
			continue
		}
		if made, stock := s.holds(holdsStock, func(t *flow.Trace) { t.Expr(call.On) }); stock {
			intoStock.Expr(call.Args[0])
			s.noteClash(call.Args[0], made)
		}
	}
	for _, v := range s.flow.Vars {
		switch name := pwtypes.Name(v.Type()); {
		case name == "" || v.Kind() == types.LocalVar || pwtypes.Declares(v):
		case s.marks.has(v, reachesStock):
			intoStock.Var(v)
			for _, arg := range s.flow.Given(v) {
				s.noteClash(arg, nil)
			}
		case v.Pkg() == s.pkg && v.Kind() != types.ParamVar:
			mark := holdsWrapped
			if name == "PlaywrightAssertions" {
				mark = holdsStock
			}
			if _, found := s.holds(mark, func(t *flow.Trace) { t.Var(v) }); found {
				s.marks.set(v, mark)
			}
		}
	}
}

func (s *Suite) noteClash(arg ast.Expr, stock []*ast.CallExpr) {
	if _, wrapped := s.holds(holdsWrapped, func(t *flow.Trace) { t.Expr(arg) }); wrapped {
		s.Clashes = append(s.Clashes, Clash{arg, stock})
	}
}

// holds reports whether a walk leads to the shim (holdsWrapped) or to the stock assertions (holdsStock),
// and returns the calls in this package where it does.
func (s *Suite) holds(mark Mark, walk func(*flow.Trace)) (calls []*ast.CallExpr, found bool) {
	if mark == holdsWrapped && !s.marks.Shim {
		return nil, false
	}
	walk(s.objectTrace(
		func(v *types.Var) { found = found || s.marks.has(v, mark) },
		func(call *ast.CallExpr, callee *types.Func) {
			wraps := IsShim(callee.Pkg()) && (callee.Name() == "Run" || callee.Name() == "Wrap")
			stock := pwtypes.Declares(callee) && callee.Name() == "NewPlaywrightAssertions"
			if (mark == holdsWrapped && wraps) || (mark == holdsStock && stock) {
				calls, found = append(calls, call), true
			}
		}))
	return calls, found
}

// objectTrace follows a playwright-go object to those that it was made from: a locator to its page, and on to Run.
func (s *Suite) objectTrace(through func(*types.Var), called func(*ast.CallExpr, *types.Func)) *flow.Trace {
	t := &flow.Trace{Index: s.flow, Through: through}
	t.Origin = func(expr ast.Expr) {
		switch expr := expr.(type) {
		case *ast.SelectorExpr:
			if pwtypes.Declares(s.info.Uses[expr.Sel]) {
				t.Expr(expr.X)
			}
		case *ast.CallExpr:
			callee, _ := typeutil.Callee(s.info, expr).(*types.Func)
			if callee == nil {
				return
			}
			called(expr, callee)
			switch {
			case pwtypes.Declares(callee):
				t.Expr(expr.Fun)
			case !IsShim(callee.Pkg()):
				// A helper that takes a page and returns a locator has made the one from the other.
				for _, arg := range expr.Args {
					if pwtypes.Name(s.info.TypeOf(arg)) != "" {
						t.Expr(arg)
					}
				}
			}
		}
	}
	return t
}
