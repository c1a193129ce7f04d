package vetdriver

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/healfix/healfix/internal/pwtypes"
)

// A program holds the packages that one job names, and their imports.
type program struct {
	job
	exports
	analyzers []*analysis.Analyzer
	// targets are the named packages that can reach playwright-go, each with its tests.
	targets  []*packages.Package
	reaching map[*packages.Package]bool
	archives map[string]*packages.Package
	done     map[*packages.Package]*checked
}

// list asks the go command for the packages, and compiles nothing yet.
func (j job) list(analyzers []*analysis.Analyzer) (*program, error) {
	const mode = packages.NeedName | packages.NeedCompiledGoFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule | packages.NeedForTest
	roots, err := packages.Load(j.config(mode, true), j.patterns...)
	if err != nil {
		return nil, err
	}
	p := &program{job: j, exports: newExports(), analyzers: analyzers, reaching: map[*packages.Package]bool{},
		archives: map[string]*packages.Package{}, done: map[*packages.Package]*checked{}}
	for pkg := range packages.Postorder(roots) {
		for _, imported := range pkg.Imports {
			p.reaching[pkg] = p.reaching[pkg] || p.reaching[imported] || pwtypes.IsPackage(imported.PkgPath)
		}
	}
	// A package with tests comes up to four times: plain, with its tests, as its external tests, and as their main.
	needless := map[string]bool{}
	for _, pkg := range roots {
		if pkg.ForTest != "" {
			needless[pkg.PkgPath], needless[pkg.ForTest+".test"] = true, true
		}
	}
	for _, pkg := range roots {
		if p.reaching[pkg] && !needless[pkg.ID] {
			p.targets = append(p.targets, pkg)
		} else if len(pkg.CompiledGoFiles) == 0 && len(pkg.Errors) > 0 {
			return p, firstError(pkg)
		}
	}
	if len(roots) == 0 {
		return p, fmt.Errorf("no packages match %s", strings.Join(j.patterns, " "))
	}
	return p, nil
}

func (j job) config(mode packages.LoadMode, tests bool) *packages.Config {
	config := &packages.Config{Mode: mode, Dir: j.dir, Tests: tests}
	if len(j.tags) > 0 {
		config.BuildFlags = []string{"-tags=" + strings.Join(j.tags, ",")}
	}
	return config
}

// fromSource reports whether a package is type-checked here. The go command cannot be asked to compile a test's variant of one.
func (p *program) fromSource(pkg *packages.Package) bool { return p.reaching[pkg] || pkg.ForTest != "" }

// compileImports has the go command compile what the targets import, and not the targets, which are what changes.
func (p *program) compileImports() error {
	wanted := map[string]bool{}
	packages.Visit(p.targets, func(pkg *packages.Package) bool {
		if !p.fromSource(pkg) {
			wanted[pkg.PkgPath] = true
		}
		return p.fromSource(pkg)
	}, nil)
	compiled, err := packages.Load(p.config(packages.NeedName|packages.NeedExportFile, false), slices.Sorted(maps.Keys(wanted))...)
	for _, pkg := range compiled {
		p.archives[pkg.PkgPath] = pkg
	}
	return err
}

// check type-checks a package, after those of its imports that may hold facts.
func (p *program) check(pkg *packages.Package) (*checked, error) {
	if c := p.done[pkg]; c != nil {
		return c, nil
	}
	if len(pkg.Errors) > 0 {
		return nil, firstError(pkg)
	}
	u := &unit{id: pkg.ID, path: pkg.PkgPath, files: pkg.CompiledGoFiles, fset: p.fset, imported: map[string]facts{}}
	if m := pkg.Module; m != nil {
		u.module = &analysis.Module{Path: m.Path, Version: m.Version}
		if m.GoVersion != "" {
			u.goVersion = "go" + m.GoVersion
		}
	}
	u.importer = func(path string) (*types.Package, error) {
		imported := pkg.Imports[path]
		switch {
		case imported == nil:
			return nil, errors.New("the go command did not list it")
		case p.fromSource(imported):
			c, err := p.check(imported)
			if err != nil {
				return nil, err
			}
			u.imported[imported.PkgPath] = c.facts
			return c.pkg, nil
		case len(imported.Errors) > 0:
			return nil, firstError(imported)
		}
		archive := p.archives[imported.PkgPath]
		if archive.ExportFile == "" {
			return nil, firstError(archive)
		}
		return p.load(archive.PkgPath, archive.ExportFile)
	}
	c, err := u.check(nil)
	if err == nil {
		_, err = c.analyze(p.analyzers, true)
		p.done[pkg] = c
	}
	return c, err
}

func firstError(pkg *packages.Package) error {
	if len(pkg.Errors) == 0 {
		return fmt.Errorf("%s or one of its imports does not compile", pkg.PkgPath)
	}
	return errors.New(strings.TrimPrefix(pkg.Errors[0].Error(), "-: "))
}
