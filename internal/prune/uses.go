package prune

import "go/ast"

// uses holds what the whole source does with each function, and how it lays out its structs.
type uses struct {
	calls map[string][]value
	// passed holds the names that are mentioned without being called. Such a function may get any arguments.
	passed map[string]bool
	// structs lists the names of each struct's fields, by their number.
	structs map[int][][]string
}

func findUses(declarations []*declaration) uses {
	u := uses{calls: map[string][]value{}, passed: map[string]bool{}, structs: map[int][][]string{}}
	for _, d := range declarations {
		accounted := map[*ast.Ident]bool{}
		for node := range ast.Preorder(d.node) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				accounted[node.Name] = true
			case *ast.CallExpr:
				name, _ := node.Fun.(*ast.Ident)
				if selector, ok := node.Fun.(*ast.SelectorExpr); ok {
					name = selector.Sel
				}
				if name != nil {
					accounted[name], u.calls[name.Name] = true, append(u.calls[name.Name], value{node, d})
				}
			case *ast.Ident:
				u.passed[node.Name] = u.passed[node.Name] || !accounted[node]
			case *ast.StructType:
				var names []string
				for _, field := range node.Fields.List {
					if names = append(names, identifiers(field.Names...)...); field.Names == nil {
						names = append(names, "_")
					}
				}
				u.structs[len(names)] = append(u.structs[len(names)], names)
			}
		}
	}
	return u
}

// arguments returns what the i-th of a function's count parameters is given.
func (u uses) arguments(function string, i, count int) []value {
	if u.passed[function] || u.calls[function] == nil {
		return []value{{}}
	}
	var values []value
	for _, call := range u.calls[function] {
		values = append(values, value{pick(call.expr.(*ast.CallExpr).Args, i, count), call.in})
	}
	return values
}

// fieldsAt names the fields that the i-th element of a literal may set.
func (u uses) fieldsAt(literal *ast.CompositeLit, i int) (names []string) {
	switch literal.Type.(type) {
	case *ast.ArrayType, *ast.MapType:
		return nil
	}
	if pair, keyed := literal.Elts[i].(*ast.KeyValueExpr); keyed {
		if key, ok := pair.Key.(*ast.Ident); ok {
			return []string{key.Name}
		}
		return nil
	}
	for _, fields := range u.structs[len(literal.Elts)] {
		names = append(names, fields[i])
	}
	return names
}
