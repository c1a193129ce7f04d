package prune

import (
	"go/ast"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/sidecar"
)

// A declaration is a function, method, type, or one line of variables or constants, at the top level of a file.
type declaration struct {
	node    ast.Node
	dir     string
	imports map[string]string
	// mentions holds every identifier in it.
	mentions map[string]bool
}

// index lists the declarations, and then what they may put into locators.
func (s *Source) index() {
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		imports := s.importsOf(s.files[name])
		add := func(node ast.Node, names ...string) {
			d := &declaration{node: node, dir: filepath.Dir(name), imports: imports, mentions: map[string]bool{}}
			for node := range ast.Preorder(node) {
				if id, ok := node.(*ast.Ident); ok && id.Name != "_" {
					d.mentions[id.Name] = true
				}
			}
			s.declarations = append(s.declarations, d)
			for _, name := range names {
				s.byName[name] = append(s.byName[name], d)
			}
		}
		for _, decl := range s.files[name].Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				add(decl, namesOf(decl)...)
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						add(spec, spec.Name.Name)
					case *ast.ValueSpec:
						add(spec, identifiers(spec.Names...)...)
					}
				}
			}
		}
	}
	s.findSupplies()
}

// namesOf counts an exported method as part of its type, because suites call theirs by reflection.
func namesOf(function *ast.FuncDecl) []string {
	names := []string{function.Name.Name}
	if function.Recv != nil && function.Name.IsExported() {
		for node := range ast.Preorder(function.Recv) {
			if id, ok := node.(*ast.Ident); ok && !slices.Contains(function.Recv.List[0].Names, id) {
				return append(names, id.Name)
			}
		}
	}
	return names
}

func identifiers(ids ...*ast.Ident) (names []string) {
	for _, id := range ids {
		names = append(names, id.Name)
	}
	return names
}

// goTestName tells the tests of the testing package from specs and scenarios, which have no function of their name.
var goTestName = regexp.MustCompile(`^(?:Test|Benchmark|Fuzz|Example)(?:[\p{Lu}\pN_][\pL\pN_]*)?(?:/|$)`)

// Lacks reports whether the function of a test is gone from its package.
func (s *Source) Lacks(test sidecar.TestID) bool {
	return goTestName.MatchString(test.Test) && s.functionsOf(test) == nil
}

// functionsOf returns a test's top-level function, of which each set of build tags may have its own.
func (s *Source) functionsOf(test sidecar.TestID) (functions []*declaration) {
	name, _, _ := strings.Cut(test.Test, "/")
	for _, d := range s.byName[name] {
		if d.dir == filepath.Join(s.root, test.Package) {
			functions = append(functions, d)
		}
	}
	return functions
}

// reaches reports whether a test may run a declaration. One whose function is unknown may be any other under a new name.
func (s *Source) reaches(test sidecar.TestID, target *declaration) bool {
	test.Test, _, _ = strings.Cut(test.Test, "/")
	functions := s.functionsOf(test)
	if functions == nil {
		return true
	}
	if s.reached[test] == nil {
		// Ginkgo's specs hang on variables named "_".
		queue := slices.Concat(functions, s.byName["_"], s.byName["init"], s.byName["TestMain"])
		reached, followed := map[*declaration]bool{}, map[string]bool{}
		for ; len(queue) > 0; queue = queue[1:] {
			reached[queue[0]] = true
			for name := range queue[0].mentions {
				if !followed[name] {
					followed[name], queue = true, append(queue, s.byName[name]...)
				}
			}
		}
		s.reached[test] = reached
	}
	return s.reached[test][target]
}
