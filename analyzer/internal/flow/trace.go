package flow

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// maxNesting is how many slices and maps deep a value is followed.
const maxNesting = 4

// A pick chooses among the members of a slice or map. The zero pick takes every value.
type pick struct {
	keys bool
	only string // a constant index or key
}

// A Trace walks from expressions back to their origins. It enters each variable once, however many walks it makes.
type Trace struct {
	*Index
	// Origin is called for each expression that the value may come from, the steps on the way included.
	Origin func(ast.Expr)
	// Through is called for each variable on the way.
	Through func(*types.Var)

	seen map[visit]bool
}

type visit struct {
	v        *types.Var
	returned bool
	picks    string
}

// Expr walks back from an expression.
func (t *Trace) Expr(expr ast.Expr) { t.walk(source{expr: expr}, nil, false) }

// Var walks back from a variable, or from each element of one that is a slice.
func (t *Trace) Var(v *types.Var) {
	var picks []pick
	if _, ok := v.Type().Underlying().(*types.Slice); ok {
		picks = []pick{{}}
	}
	t.enter(v, picks, false)
}

// enter follows what is given to v. Once a walk has gone into a function by its result (returned),
// it stops at parameters: the function's other callers have nothing to do with this one.
func (t *Trace) enter(v *types.Var, picks []pick, returned bool) {
	v = v.Origin()
	key := visit{v, returned, fmt.Sprint(picks)}
	if t.seen[key] || t.built[v] || len(picks) > maxNesting || (returned && v.Kind() == types.ParamVar) {
		return
	}
	if t.seen == nil {
		t.seen = map[visit]bool{}
	}
	t.seen[key] = true
	t.Through(v)
	for _, s := range t.sources[v] {
		t.walk(s, picks, returned)
	}
}

// walk follows what the picks, last first, take out of a source.
func (t *Trace) walk(s source, picks []pick, returned bool) {
	if s.ranged != nil {
		picks = append(slices.Clip(picks), *s.ranged)
	}
	if s.member {
		if len(picks) == 0 || picks[len(picks)-1] != (pick{}) {
			return
		}
		picks = picks[:len(picks)-1]
	}
	switch expr := ast.Unparen(s.expr).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		switch object := Object(t.info, expr).(type) {
		case *types.Var:
			t.enter(object, picks, returned)
		case *types.Const:
			if definition := t.constants[object]; definition != nil {
				t.walk(source{expr: definition}, picks, returned)
				return
			}
		}
	case *ast.IndexExpr:
		index := pick{only: constantKey(t.info.Types[expr.Index].Value)}
		t.walk(source{expr: expr.X, ranged: &index}, picks, returned)
	case *ast.StarExpr:
		t.walk(source{expr: expr.X}, picks, returned)
	case *ast.TypeAssertExpr:
		t.walk(source{expr: expr.X}, picks, returned)
	case *ast.CompositeLit:
		t.members(expr, picks, returned)
	case *ast.CallExpr:
		t.call(expr, s.result, picks, returned)
	}
	if len(picks) == 0 {
		t.Origin(ast.Unparen(s.expr))
	}
}

func (t *Trace) members(literal *ast.CompositeLit, picks []pick, returned bool) {
	if len(picks) == 0 {
		return
	}
	wanted, rest := picks[len(picks)-1], picks[:len(picks)-1]
	for i, member := range literal.Elts {
		key := strconv.Itoa(i)
		if pair, ok := member.(*ast.KeyValueExpr); ok {
			key, member = constantKey(t.info.Types[pair.Key].Value), pair.Value
			if wanted.keys {
				member = pair.Key
			}
		} else if wanted.keys {
			continue
		}
		if wanted.only == "" || wanted.only == key {
			t.walk(source{expr: member}, rest, returned)
		}
	}
}

func (t *Trace) call(call *ast.CallExpr, result int, picks []pick, returned bool) {
	switch signature := t.callee(call); {
	case t.info.Types[call.Fun].IsType() && t.info.Types[call].Value == nil:
		t.walk(source{expr: call.Args[0]}, picks, returned)
	case Object(t.info, call.Fun) == types.Universe.Lookup("append"):
		for i, arg := range call.Args {
			t.walk(source{expr: arg, member: i > 0 && call.Ellipsis == token.NoPos}, picks, returned)
		}
	case signature != nil && result < signature.Results().Len():
		t.enter(signature.Results().At(result), picks, true)
	}
}

func constantKey(value constant.Value) string {
	if value == nil {
		return ""
	}
	return value.ExactString()
}
