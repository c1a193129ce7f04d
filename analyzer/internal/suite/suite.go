// Package suite gathers, once for all checks, what a package does with playwright-go.
package suite

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/healfix/healfix/analyzer/internal/flow"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/unseen"
)

// Analyzer's result is a *Suite, which is nil for a package that cannot reach playwright-go.
var Analyzer = &analysis.Analyzer{
	Name:       "suite",
	Doc:        "gather a package's playwright-go calls and selectors for the other checks",
	Run:        run,
	ResultType: reflect.TypeFor[*Suite](),
	FactTypes:  []analysis.Fact{new(Summary)},
}

// A Suite is a package that uses playwright-go, directly or through its imports.
type Suite struct {
	// Top is the cursor above the package's files.
	Top inspector.Cursor
	// Calls are those of playwright-go's methods, in source order.
	Calls []Call
	// Selectors are the strings that are used as selectors, each where it is written.
	Selectors []*Selector
	// Clashes are the places where a wrapped object can reach the stock assertions.
	Clashes []Clash
	// Dir is the package's folder.
	Dir string

	pkg   *types.Package
	info  *types.Info
	flow  *flow.Index
	marks *marks
	// bodies holds the package's functions and methods.
	bodies map[types.Object]inspector.Cursor

	lock     sync.Mutex
	mentions map[string]bool
}

func run(pass *analysis.Pass) (any, error) {
	marks, reaches := importMarks(pass)
	if !reaches || len(pass.Files) == 0 {
		return (*Suite)(nil), nil
	}
	defer func() { pass.ExportPackageFact(&marks.Summary) }()
	if IsShim(pass.Pkg) {
		marks.Shim = true
		return (*Suite)(nil), nil
	}
	s := &Suite{
		Top: inspector.New(pass.Files).Root(),
		// The position follows //line comments, which lead from cgo's output back to the package.
		Dir: filepath.Dir(pass.Fset.Position(pass.Files[0].Package).Filename),
		pkg: pass.Pkg, info: pass.TypesInfo, marks: marks, mentions: map[string]bool{}, bodies: map[types.Object]inspector.Cursor{},
	}
	for cursor := range s.Top.Preorder((*ast.FuncDecl)(nil)) {
		s.bodies[s.info.Defs[cursor.Node().(*ast.FuncDecl).Name]] = cursor
	}
	s.flow = flow.New(s.info, s.Top)
	for cursor := range s.Top.Preorder((*ast.CallExpr)(nil)) {
		if call, ok := s.Call(cursor); ok {
			s.Calls = append(s.Calls, call)
		}
	}
	s.findSelectors()
	s.findClashes()
	return s, nil
}

// Reaches reports whether a package is this one, or an import that uses playwright-go.
func (s *Suite) Reaches(pkg *types.Package) bool { return pkg == s.pkg || s.marks.reaching[pkg] }

// ModuleMentions reports whether any Go file of the module holds the text. It finds the set-up
// that facts cannot carry: a test package configures Playwright for the page objects that it imports.
func (s *Suite) ModuleMentions(text string) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	found, known := s.mentions[text]
	if !known {
		root, err := settings.ModuleRoot(s.Dir)
		found = err != nil || unseen.Mentions(root, text)
		s.mentions[text] = found
	}
	return found
}
