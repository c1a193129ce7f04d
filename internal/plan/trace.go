package plan

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"
)

// A tracer follows expressions back to the literals that they are made of. What it cannot follow is a hole.
// It may name too many literals, as it ignores most control flow; the recorded string then picks among them.
type tracer struct {
	*source
	// test is the declaration of the test function, if known.
	test node
	// open holds the assignments and functions that are being followed.
	open map[node]bool
	// particular counts the steps that depended on this call, whose results cannot be kept for others.
	particular int
	depth      int
	steps      int
}

// These are far above what tests do by hand, and stop code that builds a string by recursion.
const (
	traceDepth = 200
	traceSteps = 1_000_000
)

func (s *source) tracer(test node) *tracer {
	return &tracer{source: s, test: test, open: map[node]bool{}}
}

func (t *tracer) trace(n node, in *activation, p *path) *term {
	t.depth, t.steps = t.depth+1, t.steps+1
	defer func() { t.depth-- }()
	if t.depth > traceDepth || t.steps > traceSteps || p.tooLong() {
		t.particular++
		return computed(n)
	}
	switch syntax := n.Node().(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(syntax.Value); err == nil && syntax.Kind == token.STRING && p == nil {
			return &term{segment: segment{text: text, literal: n, to: len(text)}}
		}
	case *ast.ParenExpr, *ast.StarExpr, *ast.TypeAssertExpr:
		operand, _ := n.FirstChild()
		return t.trace(operand, in, p)
	case *ast.UnaryExpr:
		if syntax.Op == token.AND {
			return t.trace(child(n, edge.UnaryExpr_X), in, p)
		}
	case *ast.SliceExpr:
		if p.starts(intoElement) {
			return t.trace(child(n, edge.SliceExpr_X), in, p.rest.behind(element("")))
		}
	case *ast.BinaryExpr:
		if syntax.Op == token.ADD && isString(t.typeOf(n)) {
			return concatenation(t.trace(child(n, edge.BinaryExpr_X), in, nil), t.trace(child(n, edge.BinaryExpr_Y), in, nil))
		}
	case *ast.IndexExpr:
		return t.trace(child(n, edge.IndexExpr_X), in, p.behind(element(t.indexIn(n))))
	case *ast.CompositeLit:
		return t.composite(n, in, p)
	case *ast.CallExpr:
		return t.call(n, in, p)
	case *ast.Ident, *ast.SelectorExpr:
		return t.name(n, in, p)
	}
	return t.unknown(n, in, p)
}

func isString(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// unknown is for a value that cannot be followed. A field of it may still hold what any literal puts there.
func (t *tracer) unknown(n node, in *activation, p *path) *term {
	for ; p != nil; p = p.rest {
		if p.kind != intoField {
			continue
		}
		values := append([]node(nil), t.unkeyed[p.field]...)
		for _, mention := range t.mentions[p.field] {
			if within(mention, edge.KeyValueExpr_Key) {
				values = append(values, child(mention.Parent(), edge.KeyValueExpr_Value))
			}
		}
		var terms []*term
		for _, value := range values {
			terms = append(terms, t.once(value, func() *term { return t.trace(value, in, p.rest) }))
		}
		if terms != nil {
			return oneOf(guess(oneOf(terms...)), computed(n))
		}
	}
	return computed(n)
}

// once cuts the cycles of rows = append(rows, ...) and of recursion.
func (t *tracer) once(n node, follow func() *term) *term {
	if t.open[n] {
		t.particular++
		return nil
	}
	t.open[n] = true
	defer delete(t.open, n)
	return follow()
}

func (t *tracer) name(n node, in *activation, p *path) *term {
	object := t.objectOf(n)
	if role, ok := strings.CutPrefix(fullName(object), "playwright.AriaRole"); ok && role != "" {
		return &term{segment: segment{text: strings.ToLower(role), literal: n, to: len(role)}}
	}
	var found *term
	switch object := object.(type) {
	case *types.Const:
		if found = t.variable(object, n, in, p); found == nil && object.Val().Kind() == constant.String {
			return &term{segment: segment{text: constant.StringVal(object.Val()), home: object.Pkg().Path()}}
		}
	case *types.Var:
		if object.IsField() && is[*ast.SelectorExpr](n) {
			inside := p.behind(step{kind: intoField, field: symbolOf(object)})
			return oneOf(t.trace(child(n, edge.SelectorExpr_X), in, inside), guess(t.variable(object, n, in, p)))
		}
		found = t.variable(object, n, in, p)
		if object.Kind() == types.ParamVar || object.Kind() == types.RecvVar {
			return found // nil where the caller's line is gone
		}
		if found == nil && fullName(object) != "" && object.Pkg() != t.fileOf(n).pkg {
			return &term{kind: hole, segment: segment{computed: n, home: object.Pkg().Path()}}
		}
	}
	if found == nil {
		return t.unknown(n, in, p)
	}
	return found
}

// variable gathers all that is stored in a variable, a constant or, by assignment, a field.
func (t *tracer) variable(object types.Object, use node, in *activation, p *path) *term {
	key := traceKey{symbolOf(object), p.String()}
	if found, known := t.traced[key]; known {
		return found
	}
	before := t.particular
	var terms []*term
	for _, mention := range t.mentions[key.symbol] {
		terms = append(terms, t.storedAt(mention, use, in, p))
	}
	found := oneOf(terms...)
	if t.particular == before {
		t.traced[key] = found
	}
	return found
}

// storedAt returns what one mention of a variable stores in it, if anything.
func (t *tracer) storedAt(n, use node, in *activation, p *path) *term {
	switch n.ParentEdgeKind() {
	case edge.SelectorExpr_Sel, edge.ParenExpr_X, edge.StarExpr_X:
		return t.storedAt(n.Parent(), use, in, p)
	case edge.IndexExpr_X:
		if p.starts(intoKey) && within(n.Parent(), edge.AssignStmt_Lhs) {
			return t.once(n, func() *term { return t.trace(child(n.Parent(), edge.IndexExpr_Index), in, p.rest) })
		}
		if p.selects(t.indexIn(n.Parent())) {
			return t.storedAt(n.Parent(), use, in, p.rest)
		}
	case edge.UnaryExpr_X:
		if n.Parent().Node().(*ast.UnaryExpr).Op == token.AND && within(n.Parent(), edge.CallExpr_Args) {
			return computed(n) // as by flag.StringVar or json.Unmarshal
		}
	case edge.AssignStmt_Lhs, edge.ValueSpec_Names:
		if t.comesLater(n, use) {
			return nil
		}
		return t.once(n, func() *term { return t.assigned(n, in, p) })
	case edge.RangeStmt_Key, edge.RangeStmt_Value:
		collection := child(n.Parent(), edge.RangeStmt_X)
		_, isMap := t.typeOf(collection).Underlying().(*types.Map)
		if within(n, edge.RangeStmt_Value) {
			return t.trace(collection, in, p.behind(element("")))
		} else if isMap {
			return t.trace(collection, in, p.behind(step{kind: intoKey}))
		}
		return t.unknown(n, in, p)
	case edge.Field_Names:
		if parameter, ok := t.objectOf(n).(*types.Var); ok && !parameter.IsField() {
			return t.parameter(n, parameter, in, p)
		}
	}
	return nil
}

// comesLater reports whether a function assigns to its variable only after the use, with no loop to bring it back.
func (t *tracer) comesLater(target, use node) bool {
	if !is[*ast.Ident](target) || !within(target, edge.AssignStmt_Lhs) || target.Node().Pos() == t.objectOf(target).Pos() {
		return false
	}
	t.particular++
	return target.Node().Pos() > use.Node().Pos() && functionAround(target) == functionAround(use) &&
		!enclosing(use, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)).Valid()
}

func (t *tracer) assigned(target node, in *activation, p *path) *term {
	value, number := assignedTo(target)
	assignment, _ := target.Parent().Node().(*ast.AssignStmt)
	switch {
	case !value.Valid():
		return nil
	case assignment != nil && assignment.Tok == token.ADD_ASSIGN && isString(t.typeOf(target)):
		return concatenation(oneOf(t.trace(target, in, nil), computed(target)), t.trace(value, in, nil))
	case number >= 0 && is[*ast.CallExpr](unparen(value)):
		return t.trace(value, in, p.behind(result(number)))
	case number > 0: // the ok of v, ok := m[k]
		return computed(target)
	}
	return t.trace(value, in, p)
}

func (t *tracer) composite(n node, in *activation, p *path) *term {
	fields := structOf(t.typeOf(n))
	var terms []*term
	for i, element := range children(n, edge.CompositeLit_Elts) {
		key, value := keyAndValue(element)
		switch {
		case fields != nil && p.starts(intoField):
			field := t.fieldOf(fields, key, i)
			if field != nil && symbolOf(field) == p.field {
				return t.trace(value, in, p.rest)
			} else if field != nil && field.Embedded() && structOf(field.Type()) != nil {
				terms = append(terms, t.trace(value, in, p))
			}
		case fields == nil && p.starts(intoKey) && key.Valid():
			terms = append(terms, t.trace(key, in, p.rest))
		case fields == nil && p.selects(t.indexOf(element)):
			terms = append(terms, t.trace(value, in, p.rest))
		}
	}
	if terms == nil {
		return computed(n) // left empty, and perhaps filled by other code
	}
	return oneOf(terms...)
}

// fieldOf returns the field that an element of a struct literal sets.
func (s *source) fieldOf(fields *types.Struct, key node, index int) *types.Var {
	if key.Valid() {
		field, _ := s.objectOf(key).(*types.Var)
		return field
	}
	if index < fields.NumFields() {
		return fields.Field(index)
	}
	return nil
}

// passesThrough reports whether a call yields its one argument's text: a conversion, a pointer to it, or its regexp.
func (s *source) passesThrough(call node) bool {
	switch fullName(s.callee(call)) {
	case "playwright.String", "regexp.MustCompile", "new":
		return true
	}
	syntax := call.Node().(*ast.CallExpr)
	return s.fileOf(call).info.Types[syntax.Fun].IsType() && len(syntax.Args) == 1
}

func (t *tracer) call(n node, in *activation, p *path) *term {
	args := arguments(n)
	switch name := fullName(t.callee(n)); {
	case len(args) == 1 && t.passesThrough(n):
		return t.trace(args[0], in, p)
	case name == "fmt.Sprintf" && len(args) > 0 && p == nil && !spreads(n):
		return t.sprintf(n, args, in)
	case name == "fmt.Sprint" && p == nil && !spreads(n):
		return t.sprint(args, in)
	case name == "strings.Join" && p == nil && len(args) == 2 && is[*ast.CompositeLit](args[0]):
		return t.join(args[0], args[1], in)
	case name == "append" && len(args) > 0 && p.starts(intoElement):
		p = p.rest.behind(element(""))
		return oneOf(t.trace(args[0], in, p), t.variadic(n, 1, in, p))
	}
	function, ok := t.bodyOf(n)
	if !ok {
		return t.unknown(n, in, p)
	}
	if found := t.once(n, func() *term { return t.results(function, &activation{function: function, call: n, caller: in}, p) }); found != nil {
		return found
	}
	return t.unknown(n, in, p)
}

func (t *tracer) results(function node, in *activation, p *path) *term {
	number, inner := 0, p
	if p.starts(intoResult) {
		number, _ = strconv.Atoi(p.index)
		inner = p.rest
	}
	results := t.signatureOf(function).Results()
	var terms []*term
	for statement := range function.Preorder((*ast.ReturnStmt)(nil)) {
		switch values := children(statement, edge.ReturnStmt_Results); {
		case functionAround(statement) != function || number >= results.Len():
		case len(values) == results.Len():
			terms = append(terms, t.trace(values[number], in, inner))
		case len(values) == 1:
			terms = append(terms, t.trace(values[0], in, p))
		default:
			terms = append(terms, t.variable(results.At(number), statement, in, inner))
		}
	}
	return oneOf(terms...)
}
