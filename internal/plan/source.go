package plan

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"path/filepath"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/pwtypes"
)

// A node is a place in the syntax trees. The zero node is none.
type node = inspector.Cursor

// A symbol names an object alike in every variant of its package. Export data may give neighbours one position.
type symbol struct {
	pos  token.Pos
	name string
}

func symbolOf(object types.Object) symbol { return symbol{object.Pos(), object.Name()} }

// source indexes the loaded files.
type source struct {
	root    string
	fset    *token.FileSet
	bounds  patch.Bounds
	byToken map[*token.File]*file
	// byDir holds the files of each folder, after following symbolic links.
	byDir  map[string][]*file
	byName map[string]*file
	files  []*file

	// mentions holds every identifier of a variable, constant, function or import, its declaration included.
	mentions map[symbol][]node
	// unkeyed holds the values that struct literals give to a field without naming it.
	unkeyed   map[symbol][]node
	functions map[symbol]node

	// ran holds the calls on the lines that any run has recorded.
	ran map[node]bool

	callable  map[symbol][]node
	traced    map[traceKey]*term
	reached   reachMemory
	reachable map[node]map[node]bool
}

func newSource(fset *token.FileSet, files []*file, root string, bounds patch.Bounds) *source {
	s := &source{
		root: root, fset: fset, bounds: bounds, files: files,
		byToken: map[*token.File]*file{}, byDir: map[string][]*file{}, byName: map[string]*file{},
		mentions: map[symbol][]node{}, unkeyed: map[symbol][]node{}, functions: map[symbol]node{},
		ran: map[node]bool{}, callable: map[symbol][]node{},
		traced: map[traceKey]*term{}, reached: reachMemory{known: map[traceKey]*reach{}}, reachable: map[node]map[node]bool{},
	}
	for _, f := range files {
		f.root, _ = inspector.New([]*ast.File{f.syntax}).Root().FirstChild()
		s.byToken[f.lines], s.byDir[f.folder] = f, append(s.byDir[f.folder], f)
		s.index(f)
	}
	return s
}

func (s *source) index(f *file) {
	for n := range f.root.Preorder((*ast.Ident)(nil), (*ast.CompositeLit)(nil)) {
		switch syntax := n.Node().(type) {
		case *ast.Ident:
			switch object := f.info.ObjectOf(syntax).(type) {
			case *types.Var, *types.Const, *types.PkgName, *types.Func:
				if _, isFunc := object.(*types.Func); isFunc && pwtypes.Declares(object) {
					continue
				}
				s.mentions[symbolOf(object)] = append(s.mentions[symbolOf(object)], n)
				if n.ParentEdgeKind() == edge.FuncDecl_Name {
					s.functions[symbolOf(object)] = n.Parent()
				}
			}
		case *ast.CompositeLit:
			if fields := structOf(f.info.TypeOf(syntax)); fields != nil && len(syntax.Elts) <= fields.NumFields() {
				for i, element := range syntax.Elts {
					if _, keyed := element.(*ast.KeyValueExpr); !keyed {
						field := symbolOf(fields.Field(i))
						s.unkeyed[field] = append(s.unkeyed[field], n.ChildAt(edge.CompositeLit_Elts, i))
					}
				}
			}
		}
	}
}

// siblings returns the loaded files in the folder of a sidecar's path.
func (s *source) siblings(name string) []*file {
	return s.byDir[patch.Resolve(filepath.Dir(absolute(s.root, name)))]
}

// named returns the loaded file with a sidecar's path, or nil.
func (s *source) named(name string) *file {
	found, known := s.byName[name]
	if !known {
		for _, f := range s.siblings(name) {
			if filepath.Base(f.path) == filepath.Base(name) {
				found = f
			}
		}
		s.byName[name] = found
	}
	return found
}

func (s *source) fileOf(n node) *file { return s.byToken[s.fset.File(n.Node().Pos())] }

func (s *source) typeOf(n node) types.Type {
	if t := s.fileOf(n).info.TypeOf(n.Node().(ast.Expr)); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// constantOf returns nil for an expression that is no constant.
func (s *source) constantOf(n node) constant.Value {
	return s.fileOf(n).info.Types[n.Node().(ast.Expr)].Value
}

// objectOf returns what an identifier, x.f or an instance f[T] denotes, or nil.
func (s *source) objectOf(n node) types.Object {
	switch syntax := unparen(n).Node().(type) {
	case *ast.Ident:
		return s.fileOf(n).info.ObjectOf(syntax)
	case *ast.SelectorExpr:
		return s.fileOf(n).info.ObjectOf(syntax.Sel)
	case *ast.IndexExpr, *ast.IndexListExpr:
		generic, _ := unparen(n).FirstChild()
		if function, ok := s.objectOf(generic).(*types.Func); ok {
			return function
		}
	}
	return nil
}

func (s *source) callee(call node) types.Object { return s.objectOf(child(call, edge.CallExpr_Fun)) }

// bodyOf returns the declared function, or the literal that a variable holds, that a call runs.
func (s *source) bodyOf(call node) (function node, ok bool) {
	switch callee := s.callee(call).(type) {
	case *types.Func:
		function, ok = s.functions[symbolOf(callee)]
		return function, ok
	case *types.Var:
		function = s.onlyValue(callee)
	default:
		function = unparen(child(call, edge.CallExpr_Fun))
	}
	return function, is[*ast.FuncLit](function)
}

// onlyValue returns the expression that a constant or variable is declared with, if it is never given another.
func (s *source) onlyValue(object types.Object) (value node) {
	for _, mention := range s.mentions[symbolOf(object)] {
		declares := mention.Node().Pos() == object.Pos()
		switch mention.ParentEdgeKind() {
		case edge.AssignStmt_Lhs, edge.ValueSpec_Names:
			if !declares {
				return node{}
			}
			if assigned, result := assignedTo(mention); result < 0 {
				value = assigned
			}
		case edge.UnaryExpr_X, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value:
			return node{}
		}
	}
	return value
}

// callsOf returns the calls that name a declared function, or the variable that holds a literal one.
func (s *source) callsOf(function node) (calls []node) {
	var name node
	switch kind, index := function.ParentEdge(); {
	case is[*ast.FuncDecl](function):
		name = child(function, edge.FuncDecl_Name)
	case kind == edge.CallExpr_Fun:
		return []node{function.Parent()}
	case kind == edge.AssignStmt_Rhs || kind == edge.ValueSpec_Values:
		name = targetOf(function, index)
	}
	if !name.Valid() || s.objectOf(name) == nil {
		return nil
	}
	for _, mention := range s.mentions[symbolOf(s.objectOf(name))] {
		for within(mention, edge.SelectorExpr_Sel, edge.ParenExpr_X, edge.IndexExpr_X, edge.IndexListExpr_X) {
			mention = mention.Parent()
		}
		if within(mention, edge.CallExpr_Fun) {
			calls = append(calls, mention.Parent())
		}
	}
	return calls
}

func (s *source) signatureOf(function node) *types.Signature {
	if is[*ast.FuncDecl](function) {
		function = child(function, edge.FuncDecl_Name)
	}
	if signature, ok := s.typeOf(function).(*types.Signature); ok {
		return signature
	}
	return new(types.Signature)
}

// reachableFrom returns the declarations that a function refers to, directly or not.
func (s *source) reachableFrom(start node) map[node]bool {
	if s.reachable[start] == nil {
		seen := map[node]bool{start: true}
		for todo := []node{start}; len(todo) > 0; todo = todo[1:] {
			for name := range todo[0].Preorder((*ast.Ident)(nil)) {
				if object, ok := s.objectOf(name).(*types.Func); ok {
					if function, ok := s.functions[symbolOf(object)]; ok && !seen[function] {
						seen[function], todo = true, append(todo, function)
					}
				}
			}
		}
		s.reachable[start] = seen
	}
	return s.reachable[start]
}

func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// fullName returns a package-level object as in "fmt.Sprintf", with "playwright" for either import path.
func fullName(object types.Object) string {
	switch {
	case object == nil:
		return ""
	case object.Parent() == types.Universe:
		return object.Name()
	case object.Pkg() == nil || object.Parent() != object.Pkg().Scope():
		return ""
	case pwtypes.Declares(object):
		return "playwright." + object.Name()
	}
	return object.Pkg().Path() + "." + object.Name()
}
