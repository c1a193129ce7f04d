// Package vetdriver runs healvet's analyzers, for the go command or by itself.
//
// It stands in for x/tools' drivers, which type-check every dependency from source, ignore -tags, and
// reformat each file that they fix. This one reads only packages that can reach playwright-go, and splices
// fixes into the bytes. It carries package facts, and no object facts.
package vetdriver

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/gcexportdata"
)

// facts holds one package's facts, by the name of their type.
type facts map[string]json.RawMessage

// A unit is one package, ready to be type-checked.
type unit struct {
	id, path  string
	files     []string
	goVersion string
	module    *analysis.Module
	fset      *token.FileSet
	importer  importer
	// imported holds the facts of the direct imports, by package path.
	imported map[string]facts
}

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return i(path)
}

// exports reads the types of compiled packages.
type exports struct {
	fset *token.FileSet
	read map[string]*types.Package
}

func newExports() exports { return exports{token.NewFileSet(), map[string]*types.Package{}} }

func (e exports) load(path, file string) (*types.Package, error) {
	if pkg := e.read[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	archive, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("the go command gave no compiled form of it: %w", err)
	}
	defer func() { _ = archive.Close() }()
	data, err := gcexportdata.NewReader(archive) //nolint:staticcheck // Go 1.26 and 1.27 hand out archives.
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(data, e.fset, e.read, path)
}

// A checked unit has its syntax and types.
type checked struct {
	*unit
	source map[string][]byte
	syntax []*ast.File
	pkg    *types.Package
	info   *types.Info
	facts  facts
	// results holds those of the analyzers that have run.
	results map[*analysis.Analyzer]any
}

// check type-checks the unit. The overlay holds files to take instead of those on disk.
func (u *unit) check(overlay map[string][]byte) (c *checked, err error) {
	c = &checked{unit: u, source: map[string][]byte{}, facts: facts{}, results: map[*analysis.Analyzer]any{}, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}}
	for _, name := range u.files {
		if c.source[name] = overlay[name]; c.source[name] == nil {
			if c.source[name], err = os.ReadFile(name); err != nil {
				return nil, err
			}
		}
		file, err := parser.ParseFile(u.fset, name, c.source[name], parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		c.syntax = append(c.syntax, file)
	}
	config := types.Config{Importer: u.importer, GoVersion: u.goVersion, Sizes: types.SizesFor("gc", build.Default.GOARCH)}
	c.pkg, err = config.Check(u.path, u.fset, c.syntax, c.info)
	return c, err
}

// analyze runs the analyzers and all that they require; with factsOnly, just those that make facts.
// The findings are in the order of the analyzers.
func (c *checked) analyze(analyzers []*analysis.Analyzer, factsOnly bool) (found []Finding, err error) {
	var visit func(analyzers []*analysis.Analyzer, factsOnly bool) error
	visit = func(analyzers []*analysis.Analyzer, factsOnly bool) error {
		for _, a := range analyzers {
			if _, done := c.results[a]; done {
				continue
			}
			skip := factsOnly && len(a.FactTypes) == 0
			err := visit(a.Requires, skip)
			if err == nil && !skip {
				c.results[a], err = a.Run(c.pass(a, func(d analysis.Diagnostic) { found = append(found, c.finding(a, d)) }))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	err = visit(analyzers, factsOnly)
	return found, err
}

func (c *checked) pass(a *analysis.Analyzer, report func(analysis.Diagnostic)) *analysis.Pass {
	return &analysis.Pass{
		Analyzer: a, Fset: c.fset, Files: c.syntax, Pkg: c.pkg, TypesInfo: c.info, Module: c.module,
		ResultOf: c.results, Report: report, ReadFile: os.ReadFile,
		ImportPackageFact: func(pkg *types.Package, fact analysis.Fact) bool {
			return json.Unmarshal(c.imported[pkg.Path()][reflect.TypeOf(fact).String()], fact) == nil
		},
		ExportPackageFact: func(fact analysis.Fact) {
			data, err := json.Marshal(fact)
			if err != nil {
				panic(err)
			}
			c.facts[reflect.TypeOf(fact).String()] = data
		},
	}
}
