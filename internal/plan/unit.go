package plan

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/packages"
)

// A unit is one variant of one of the user's packages.
type unit struct {
	listed *packages.Package
	folder string
	// imports holds those that are units too, by the path as written.
	imports map[string]*unit
	// tested is set where a run has made calls, and read where selectors are looked for.
	tested, read bool
	checked
}

type checked struct {
	pkg    *types.Package
	faults []error
}

// A checker type-checks units, before and after a change. All variants of a package share their syntax trees.
type checker struct {
	fset    *token.FileSet
	units   []*unit
	foreign map[string]*types.Package
	files   map[string]*file
}

func parseFile(fset *token.FileSet, path string, content []byte) (*file, error) {
	syntax, err := parser.ParseFile(fset, path, content, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return &file{path: path, content: content, syntax: syntax, lines: fset.File(syntax.FileStart)}, nil
}

func (c *checker) parse() error {
	c.files = map[string]*file{}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, u := range c.units {
		for _, path := range u.listed.GoFiles {
			if c.files[path] != nil {
				continue
			}
			f := new(file)
			c.files[path] = f
			group.Go(func() error {
				content, err := os.ReadFile(path)
				if err != nil {
					return err
				}
				parsed, err := parseFile(c.fset, path, content)
				if err == nil {
					*f = *parsed
				}
				return err
			})
		}
	}
	return group.Wait()
}

// checkAll returns the files of the units that are read.
func (c *checker) checkAll() (files []*file, err error) {
	for _, u := range c.units {
		var info *types.Info
		if u.read {
			info = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}}
		}
		u.checked = c.check(u, nil, nil, info)
		if !u.read {
			continue
		}
		if u.tested && len(u.faults) > 0 {
			return nil, fmt.Errorf("%s does not compile: %w", u.listed.PkgPath, u.faults[0])
		}
		for _, path := range u.listed.GoFiles {
			f := c.files[path]
			f.folder, f.info, f.pkg, files = u.folder, info, u.pkg, append(files, f)
		}
	}
	return files, nil
}

// recheck returns the first fault that the changed files bring.
func (c *checker) recheck(changed map[string]*file) error {
	again := map[*unit]*types.Package{}
	for _, u := range c.units {
		affected := false
		for _, path := range u.listed.GoFiles {
			affected = affected || changed[path] != nil
		}
		for _, imported := range u.imports {
			affected = affected || again[imported] != nil
		}
		if !affected {
			continue
		}
		now := c.check(u, changed, again, nil)
		if len(now.faults) > len(u.faults) {
			return now.faults[0]
		}
		again[u] = now.pkg
	}
	return nil
}

func (c *checker) check(u *unit, changed map[string]*file, again map[*unit]*types.Package, info *types.Info) (result checked) {
	config := types.Config{
		IgnoreFuncBodies: !u.read, FakeImportC: true, Sizes: types.SizesFor("gc", runtime.GOARCH),
		Error: func(err error) { result.faults = append(result.faults, err) },
		Importer: importer(func(path string) *types.Package {
			if imported := u.imports[path]; imported != nil {
				return cmp.Or(again[imported], imported.pkg)
			}
			if imported := u.listed.Imports[path]; imported != nil {
				return c.foreign[imported.PkgPath]
			}
			return c.foreign[path] // a fix may add the import of playwright-go
		}),
	}
	if version := u.listed.Module.GoVersion; version != "" {
		config.GoVersion = "go" + version
	}
	var syntax []*ast.File
	for _, path := range u.listed.GoFiles {
		syntax = append(syntax, cmp.Or(changed[path], c.files[path]).syntax)
	}
	result.pkg, _ = config.Check(u.listed.PkgPath, c.fset, syntax, info) // the faults are gathered above
	return result
}

type importer func(path string) *types.Package

func (find importer) Import(path string) (*types.Package, error) {
	if pkg := find(path); pkg != nil {
		return pkg, nil
	}
	return nil, fmt.Errorf("the go command does not find %s", path)
}
