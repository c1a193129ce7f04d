package prune

import (
	"go/ast"
	"go/token"
	"strconv"

	"github.com/healfix/healfix/internal/pwtypes"
)

// A flow knows what the source stores in each variable. What it cannot follow is any text.
type flow struct {
	// shared holds the top-level names of each folder.
	shared map[place]bool
	stored map[variable][]value
	known  map[variable][]form
}

type place struct{ dir, name string }

// A variable stands for all the things of one name: those within a declaration,
// at the top level of any package, or among the fields of any struct.
type variable struct {
	within *declaration
	name   string
	field  bool
}

// A value is an expression where it stands. A nil one is any text.
type value struct {
	expr ast.Expr
	in   *declaration
}

func newFlow(declarations []*declaration) *flow {
	f := &flow{shared: map[place]bool{}, stored: map[variable][]value{}, known: map[variable][]form{}}
	uses := findUses(declarations)
	for _, d := range declarations {
		if spec, ok := d.node.(*ast.ValueSpec); ok {
			for _, name := range spec.Names {
				f.shared[place{d.dir, name.Name}] = true
			}
		}
	}
	for _, d := range declarations {
		for node := range ast.Preorder(d.node) {
			f.note(node, d, uses)
		}
	}
	return f
}

// note records what one node stores.
func (f *flow) note(node ast.Node, d *declaration, uses uses) {
	switch node := node.(type) {
	case *ast.ValueSpec:
		for i, name := range node.Names {
			f.store(name, d, value{pick(node.Values, i, len(node.Names)), d})
		}
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			if node.Tok == token.ASSIGN || node.Tok == token.DEFINE {
				f.store(target, d, value{pick(node.Rhs, i, len(node.Lhs)), d})
			} else {
				f.store(target, d, value{})
			}
		}
	case *ast.RangeStmt:
		f.store(node.Key, d, value{})
		if list, ok := node.X.(*ast.CompositeLit); ok {
			for _, element := range list.Elts {
				f.store(node.Value, d, value{element, d})
			}
		} else {
			f.store(node.Value, d, value{})
		}
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			f.store(node.X, d, value{})
		}
	case *ast.CompositeLit:
		for i, element := range node.Elts {
			for _, name := range uses.fieldsAt(node, i) {
				if pair, keyed := element.(*ast.KeyValueExpr); keyed {
					element = pair.Value
				}
				field := variable{name: name, field: true}
				f.stored[field] = append(f.stored[field], value{element, d})
			}
		}
	case *ast.FuncLit:
		for _, name := range parameters(node.Type.Params) {
			f.store(name, d, value{})
		}
	case *ast.FuncDecl:
		for _, name := range parameters(node.Recv) {
			f.store(name, d, value{})
		}
		names := parameters(node.Type.Params)
		for i, name := range names {
			f.store(name, d, uses.arguments(node.Name.Name, i, len(names))...)
		}
	}
}

// pick returns the i-th of count expressions, or nil where they come from one call or are left out.
func pick(exprs []ast.Expr, i, count int) ast.Expr {
	if len(exprs) != count {
		return nil
	}
	return exprs[i]
}

func parameters(list *ast.FieldList) (names []*ast.Ident) {
	if list != nil {
		for _, field := range list.List {
			names = append(names, field.Names...)
		}
	}
	return names
}

func (f *flow) store(target ast.Expr, d *declaration, values ...value) {
	if v, ok := f.variable(target, d); ok {
		f.stored[v] = append(f.stored[v], values...)
	}
}

// variable leaves out exported fields, which a decoder may fill.
func (f *flow) variable(expr ast.Expr, d *declaration) (variable, bool) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if f.shared[place{d.dir, expr.Name}] {
			d = nil
		}
		return variable{within: d, name: expr.Name}, true
	case *ast.SelectorExpr:
		_, isPackage := d.packageOf(expr)
		return variable{name: expr.Sel.Name, field: !expr.Sel.IsExported()}, isPackage || !expr.Sel.IsExported()
	}
	return variable{}, false
}

// forms returns all that an expression may yield.
func (f *flow) forms(expr ast.Expr, d *declaration) []form {
	if v, ok := f.variable(expr, d); ok && f.stored[v] != nil {
		if f.known[v] == nil {
			f.known[v] = []form{anyText} // for a variable that feeds itself
			var all []form
			for _, value := range f.stored[v] {
				all = append(all, f.forms(value.expr, value.in)...)
			}
			f.known[v] = distinct(all)
		}
		return f.known[v]
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(expr.Value); err == nil && expr.Kind == token.STRING {
			return []form{form(text)}
		}
	case *ast.BinaryExpr:
		if expr.Op == token.ADD {
			return concatenate(f.forms(expr.X, d), f.forms(expr.Y, d))
		}
	case *ast.CallExpr:
		if function, ok := expr.Fun.(*ast.SelectorExpr); ok && len(expr.Args) > 0 {
			switch path, _ := d.packageOf(function); {
			case path == "fmt" && function.Sel.Name == "Sprintf":
				var forms []form
				for _, format := range f.forms(expr.Args[0], d) {
					forms = append(forms, format.formatted())
				}
				return forms
			case path == "regexp" && function.Sel.Name == "MustCompile", pwtypes.IsPackage(path) && function.Sel.Name == "String":
				return f.forms(expr.Args[0], d)
			}
		}
	}
	return []form{anyText}
}
