package prune

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/healfix/healfix/internal/pwtypes"
)

// readImports adds the packages that rest on playwright-go, such as page objects in another module.
// Their files may import more, behind build tags of their own.
func (s *Source) readImports(sidecarDir string) error {
	asked, importers := map[string]bool{}, map[string][]string{}
	var loaded []*packages.Package
	for paths := s.newImports(asked); paths != nil; paths = s.newImports(asked) {
		mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
		roots, err := packages.Load(&packages.Config{Dir: s.root, Mode: mode}, paths...)
		if err != nil {
			return err
		}
		for pkg := range packages.Postorder(roots) {
			name, imports := outline(pkg)
			if asked[pkg.PkgPath], loaded = true, append(loaded, pkg); name != "" {
				s.imported[pkg.PkgPath] = name
			}
			for _, path := range imports {
				importers[path] = append(importers[path], pkg.PkgPath)
			}
		}
		s.browsing = restingOnPlaywright(importers)
		for _, pkg := range loaded {
			if !s.browsing[pkg.PkgPath] || isLibrary(pkg, sidecarDir) {
				continue
			}
			for _, file := range slices.Concat(pkg.GoFiles, pkg.IgnoredFiles) {
				if err := s.parse(file); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// restingOnPlaywright returns the packages that import playwright-go, directly or not.
func restingOnPlaywright(importers map[string][]string) map[string]bool {
	found := map[string]bool{}
	queue := slices.DeleteFunc(slices.Collect(maps.Keys(importers)), func(path string) bool { return !pwtypes.IsPackage(path) })
	for ; len(queue) > 0; queue = queue[1:] {
		for _, importer := range importers[queue[0]] {
			if !found[importer] {
				found[importer], queue = true, append(queue, importer)
			}
		}
	}
	return found
}

// mayBrowse reports whether an import can bring playwright-go's types along.
func (s *Source) mayBrowse(path string) bool {
	return pwtypes.IsPackage(path) || s.browsing[path] || s.unreadable(path)
}

func (s *Source) unreadable(path string) bool { return s.imported[path] == "" && path != "C" }

func (s *Source) newImports(asked map[string]bool) (paths []string) {
	for _, file := range s.files {
		for _, spec := range file.Imports {
			if name := importPath(spec); !asked[name] && name != "C" {
				asked[name], paths = true, append(paths, name)
			}
		}
	}
	return paths
}

// outline returns a package's name and imports, with those of the files that build tags leave out.
func outline(pkg *packages.Package) (name string, imports []string) {
	name, imports = pkg.Name, slices.Collect(maps.Keys(pkg.Imports))
	if pkg.Module == nil && name != "" {
		return name, imports // the standard library
	}
	for _, ignored := range pkg.IgnoredFiles {
		file, err := parser.ParseFile(token.NewFileSet(), ignored, nil, parser.ImportsOnly)
		if err != nil || file.Name.Name == "main" || strings.HasSuffix(ignored, "_test.go") {
			continue
		}
		name = file.Name.Name
		for _, spec := range file.Imports {
			imports = append(imports, importPath(spec))
		}
	}
	return name, imports
}

// isLibrary reports whether a package only passes locators on: playwright-go, and the shim in either of its homes.
func isLibrary(pkg *packages.Package, sidecarDir string) bool {
	below, err := filepath.Rel(sidecarDir, pkg.Dir)
	return pwtypes.IsPackage(pkg.PkgPath) || strings.HasPrefix(pkg.PkgPath, "github.com/healfix/healfix/runtime/") || err == nil && filepath.IsLocal(below)
}

func importPath(spec *ast.ImportSpec) string {
	name, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return name
}

// importsOf maps the names that a file gives its imports to their paths.
func (s *Source) importsOf(file *ast.File) map[string]string {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		name, found := s.imported[importPath(spec)]
		if spec.Name != nil {
			name = spec.Name.Name
		} else if !found {
			name = path.Base(importPath(spec))
		}
		imports[name] = importPath(spec)
	}
	return imports
}
