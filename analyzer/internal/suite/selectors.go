package suite

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/healfix/healfix/analyzer/internal/flow"
	"github.com/healfix/healfix/internal/selector"
)

// A Selector is a string that is used as a selector.
type Selector struct {
	// Expr is where it is written, or where it is used if another package defines it.
	ast.Expr
	// Text has … or a format verb for each part that is computed at run time.
	Text string
	// Parsed is the text with stand-ins for those parts. It is nil if Err is set.
	Parsed *selector.Selector
	Err    error
	// Certain is set if the text is whole, and is used as a selector whichever branch is taken.
	Certain bool
}

// SelectorArgs returns the arguments that the method reads as selectors.
func (c Call) SelectorArgs() []ast.Expr {
	params := c.Signature.Params()
	switch {
	case c.Method == "DragAndDrop" && len(c.Args) > 1:
		return c.Args[:2]
	case len(c.Args) > 0 && params.Len() > 0 && strings.HasPrefix(params.At(0).Name(), "selector"):
		return c.Args[:1]
	}
	return nil
}

func (s *Suite) findSelectors() {
	found := map[ast.Expr]*Selector{}
	trace := func(mark Mark) *flow.Trace {
		return &flow.Trace{
			Index:   s.flow,
			Through: func(v *types.Var) { s.marks.set(v, mark) },
			Origin: func(expr ast.Expr) {
				text, sample, ok := s.spell(expr)
				if !ok {
					return
				}
				if found[expr] == nil {
					found[expr] = &Selector{Expr: expr, Text: text}
					found[expr].Parsed, found[expr].Err = selector.Parse(sample)
					s.Selectors = append(s.Selectors, found[expr])
				}
				found[expr].Certain = found[expr].Certain || (mark&onlySelector != 0 && text == sample)
			},
		}
	}
	always, sometimes := trace(takesSelector|onlySelector), trace(takesSelector)
	for _, call := range s.Calls {
		for _, arg := range call.SelectorArgs() {
			// A table of steps may hold a selector in one row and a URL in the next, and choose with a switch.
			if s.info.Types[arg].Value == nil && (Conditional(call.Cursor) || s.inspected(call, arg)) {
				sometimes.Expr(arg)
			} else {
				always.Expr(arg)
			}
		}
	}
	for _, v := range s.flow.Vars {
		switch {
		case v.Pkg() == nil || !s.Reaches(v.Pkg()):
		case s.marks.has(v, onlySelector):
			always.Var(v)
		case s.marks.has(v, takesSelector):
			sometimes.Var(v)
		}
	}
	slices.SortFunc(s.Selectors, func(a, b *Selector) int { return cmp.Compare(a.Pos(), b.Pos()) })
}

// inspected reports whether the function looks at a variable before the call, perhaps to treat some values otherwise.
func (s *Suite) inspected(call Call, arg ast.Expr) bool {
	v := flow.Object(s.info, arg)
	if v == nil {
		return false
	}
	for use := range Function(call.Cursor).Preorder((*ast.Ident)(nil)) {
		if name := use.Node().(*ast.Ident); s.info.Uses[name] == v && name.Pos() < call.Pos() && s.isInspection(use) {
			return true
		}
	}
	return false
}

// isInspection reports whether a use is an argument of the strings or regexp package, or is compared or switched on.
func (s *Suite) isInspection(use inspector.Cursor) bool {
	if use.ParentEdgeKind() == edge.SelectorExpr_Sel {
		use = use.Parent()
	}
	switch parent := use.Parent().Node().(type) {
	case *ast.CallExpr:
		callee := typeutil.StaticCallee(s.info, parent)
		return callee != nil && callee.Pkg() != nil && (callee.Pkg().Path() == "strings" || callee.Pkg().Path() == "regexp")
	case *ast.BinaryExpr:
		return parent.Op != token.ADD
	case *ast.SwitchStmt, *ast.IndexExpr:
		return true
	}
	return false
}

// Constant returns the value of a constant string.
func (s *Suite) Constant(expr ast.Expr) (string, bool) {
	value := s.info.Types[expr].Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}

var verb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// spell returns the text of a constant, a concatenation or a call of fmt.Sprintf, and a sample of its values.
// An empty constant is a table's or a variable's way of saying "none".
func (s *Suite) spell(expr ast.Expr) (text, sample string, ok bool) {
	if text, ok := s.Constant(expr); ok {
		return text, text, text != ""
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		if expr.Op != token.ADD {
			break
		}
		for _, side := range []ast.Expr{expr.X, expr.Y} {
			sideText, sideSample, spelt := s.spell(side)
			if !spelt {
				sideText, sideSample = "…", s.standIn(side)
			}
			text, sample, ok = text+sideText, sample+sideSample, ok || spelt
		}
	case *ast.CallExpr:
		if callee := typeutil.StaticCallee(s.info, expr); callee == nil || callee.FullName() != "fmt.Sprintf" {
			break
		}
		if text, ok = s.Constant(expr.Args[0]); ok {
			sample = verb.ReplaceAllStringFunc(text, func(verb string) string {
				return cmp.Or(map[byte]string{'%': "%", 'd': "1", 'q': `"x"`}[verb[len(verb)-1]], "x")
			})
		}
	}
	return text, sample, ok
}

func (s *Suite) standIn(expr ast.Expr) string {
	if call, ok := expr.(*ast.CallExpr); ok {
		if callee := typeutil.StaticCallee(s.info, call); callee != nil && callee.FullName() == "strconv.Itoa" {
			return "1"
		}
	}
	return "x"
}
