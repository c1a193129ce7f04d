// Package flow follows a value back to the expressions of one package that it may come from.
//
// It ignores the order of statements, and takes a field as one variable for all values of its struct.
// That suits selectors and pages, which are set once and then handed around.
package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// An Index knows what is given to each variable, field, parameter and result.
type Index struct {
	info    *types.Info
	sources map[*types.Var][]source
	// Vars lists those that are given anything, in source order.
	Vars []*types.Var
	// built holds the strings that are made from their own earlier value, so that no source is the whole.
	built     map[*types.Var]bool
	constants map[*types.Const]ast.Expr
}

// A source is an expression, or a part of it, that is given to a variable.
type source struct {
	expr   ast.Expr
	result int   // which of a call's results
	ranged *pick // the variable ranges over expr
	member bool  // expr is one element of the variable, which is variadic
}

// New indexes a package.
func New(info *types.Info, root inspector.Cursor) *Index {
	x := &Index{info: info, sources: map[*types.Var][]source{}, built: map[*types.Var]bool{}, constants: map[*types.Const]ast.Expr{}}
	for cursor := range root.Preorder((*ast.AssignStmt)(nil), (*ast.ValueSpec)(nil), (*ast.RangeStmt)(nil), (*ast.CompositeLit)(nil), (*ast.ReturnStmt)(nil)) {
		switch node := cursor.Node().(type) {
		case *ast.AssignStmt:
			for i, target := range node.Lhs {
				x.assign(x.variable(target), node.Rhs, i, node.Tok)
			}
		case *ast.ValueSpec:
			for i, name := range node.Names {
				if constant, ok := info.Defs[name].(*types.Const); ok && i < len(node.Values) {
					x.constants[constant] = node.Values[i]
				}
				x.assign(x.variable(name), node.Values, i, token.DEFINE)
			}
		case *ast.RangeStmt:
			x.add(x.variable(node.Key), source{expr: node.X, ranged: &pick{keys: true}})
			x.add(x.variable(node.Value), source{expr: node.X, ranged: &pick{}})
		case *ast.CompositeLit:
			x.fields(node)
		case *ast.ReturnStmt:
			results := x.enclosingSignature(cursor).Results()
			for i := range results.Len() {
				x.assign(results.At(i), node.Results, i, token.DEFINE)
			}
		}
	}
	// Calls come last, because a closure is known by the variable that it was assigned to.
	for cursor := range root.Preorder((*ast.CallExpr)(nil)) {
		x.arguments(cursor.Node().(*ast.CallExpr))
	}
	return x
}

func (x *Index) add(v *types.Var, s source) {
	if v == nil {
		return
	}
	if v = v.Origin(); x.sources[v] == nil {
		x.Vars = append(x.Vars, v)
	}
	x.sources[v] = append(x.sources[v], s)
}

// assign gives v the i-th of some values, which may all be the results of one call.
func (x *Index) assign(v *types.Var, values []ast.Expr, i int, op token.Token) {
	if v == nil || len(values) == 0 {
		return
	}
	s := source{expr: values[min(i, len(values)-1)]}
	if len(values) == 1 {
		s.result = i
	}
	if _, basic := v.Type().Underlying().(*types.Basic); basic && op != token.DEFINE && (op != token.ASSIGN || x.mentions(s.expr, v)) {
		x.built[v.Origin()] = true
	}
	x.add(v, s)
}

func (x *Index) mentions(expr ast.Expr, v *types.Var) bool {
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok && x.info.Uses[name] == v {
			return true
		}
	}
	return false
}

func (x *Index) fields(literal *ast.CompositeLit) {
	t := x.info.TypeOf(literal).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	fields, ok := t.(*types.Struct)
	if !ok {
		return
	}
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			x.add(x.variable(pair.Key), source{expr: pair.Value})
		} else {
			x.add(fields.Field(i), source{expr: element})
		}
	}
}

func (x *Index) arguments(call *ast.CallExpr) {
	signature := x.callee(call)
	if signature == nil || signature.Params().Len() == 0 {
		return
	}
	args, last := call.Args, signature.Params().Len()-1
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && x.info.Selections[method] != nil && x.info.Selections[method].Kind() == types.MethodExpr {
		args = args[1:]
	}
	for i, arg := range args {
		member := signature.Variadic() && i >= last && !call.Ellipsis.IsValid()
		x.add(signature.Params().At(min(i, last)), source{expr: arg, member: member})
	}
}

// callee returns the declared signature of the function or closure that is called, or nil.
func (x *Index) callee(call *ast.CallExpr) *types.Signature {
	switch callee := typeutil.Callee(x.info, call).(type) {
	case *types.Func:
		return callee.Origin().Signature()
	case *types.Var:
		if sources := x.sources[callee]; len(sources) == 1 {
			if closure, ok := sources[0].expr.(*ast.FuncLit); ok {
				return x.info.TypeOf(closure).(*types.Signature)
			}
		}
	}
	return nil
}

func (x *Index) enclosingSignature(cursor inspector.Cursor) *types.Signature {
	for function := range cursor.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if declaration, ok := function.Node().(*ast.FuncDecl); ok {
			return x.info.TypeOf(declaration.Name).(*types.Signature)
		}
		return x.info.TypeOf(function.Node().(*ast.FuncLit)).(*types.Signature)
	}
	panic("return outside a function")
}

// Object returns what a name or a selection refers to, or nil.
func Object(info *types.Info, expr ast.Expr) types.Object {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return info.ObjectOf(expr)
	case *ast.SelectorExpr:
		return info.ObjectOf(expr.Sel)
	}
	return nil
}

func (x *Index) variable(expr ast.Expr) *types.Var {
	v, _ := Object(x.info, expr).(*types.Var)
	return v
}

// Given returns the expressions that are given to v directly.
func (x *Index) Given(v *types.Var) (exprs []ast.Expr) {
	for _, s := range x.sources[v] {
		exprs = append(exprs, s.expr)
	}
	return exprs
}
