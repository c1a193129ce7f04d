package plan

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

func is[T ast.Node](n node) bool {
	if !n.Valid() {
		return false
	}
	_, ok := n.Node().(T)
	return ok
}

// within reports whether n is one of these parts of its parent.
func within(n node, kinds ...edge.Kind) bool { return slices.Contains(kinds, n.ParentEdgeKind()) }

func child(n node, kind edge.Kind) node { return n.ChildAt(kind, -1) }

func children(n node, kind edge.Kind) (found []node) {
	for c := range n.Children() {
		if within(c, kind) {
			found = append(found, c)
		}
	}
	return found
}

func arguments(call node) []node { return children(call, edge.CallExpr_Args) }

// spreads reports whether a call ends in "...".
func spreads(call node) bool { return call.Node().(*ast.CallExpr).Ellipsis.IsValid() }

func unparen(n node) node {
	for is[*ast.ParenExpr](n) {
		n = child(n, edge.ParenExpr_X)
	}
	return n
}

// enclosing returns the innermost node of these types around n.
func enclosing(n node, types ...ast.Node) node {
	for found := range n.Parent().Enclosing(types...) {
		return found
	}
	return node{}
}

func functionAround(n node) node { return enclosing(n, (*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) }

// method splits the call x.M(...) into x and M, which are zero for any other call.
func method(call node) (receiver node, name string) {
	if function := child(call, edge.CallExpr_Fun); is[*ast.SelectorExpr](function) {
		return unparen(child(function, edge.SelectorExpr_X)), function.Node().(*ast.SelectorExpr).Sel.Name
	}
	return node{}, ""
}

// assignedTo returns the expression that an assignment or declaration gives to one of its targets, and which of
// its results that is; -1 where it has only one.
func assignedTo(target node) (value node, result int) {
	kind, index := target.ParentEdge()
	targets, values := children(target.Parent(), kind), children(target.Parent(), edge.AssignStmt_Rhs)
	if kind == edge.ValueSpec_Names {
		values = children(target.Parent(), edge.ValueSpec_Values)
	}
	switch len(values) {
	case len(targets):
		return values[index], -1
	case 1:
		return values[0], index
	}
	return node{}, -1
}

// targetOf returns the target with this index in the assignment or declaration that holds a value.
func targetOf(value node, index int) node {
	targets := children(value.Parent(), edge.AssignStmt_Lhs)
	if within(value, edge.ValueSpec_Values) {
		targets = children(value.Parent(), edge.ValueSpec_Names)
	}
	if index < len(targets) {
		return targets[index]
	}
	return node{}
}

// keyAndValue splits an element of a composite literal; the key may be zero.
func keyAndValue(element node) (key, value node) {
	if is[*ast.KeyValueExpr](element) {
		return child(element, edge.KeyValueExpr_Key), child(element, edge.KeyValueExpr_Value)
	}
	return node{}, element
}
