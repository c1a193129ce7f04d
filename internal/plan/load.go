package plan

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/pwtypes"
)

// A loader lists packages with the go command. It has only other modules' packages compiled:
// the user's own change with every fix, and compiling them takes far longer than checking their types.
type loader struct {
	dir    string
	tags   []string
	bounds patch.Bounds
	fset   *token.FileSet
}

func (l loader) list(mode packages.LoadMode, tests bool, patterns []string) ([]*packages.Package, error) {
	if len(patterns) == 0 {
		return nil, nil
	}
	config := &packages.Config{Mode: mode | packages.NeedName, Dir: l.dir, Tests: tests, Fset: l.fset}
	if len(l.tags) > 0 {
		config.BuildFlags = []string{"-tags=" + strings.Join(l.tags, ",")}
	}
	return packages.Load(config, patterns...)
}

// named returns the folders of the packages that the patterns name.
func (l loader) named(patterns []string) (map[string]bool, error) {
	listed, err := l.list(packages.NeedFiles, false, patterns)
	folders := map[string]bool{}
	for _, p := range listed {
		folder := cmp.Or(p.Dir, absolute(l.dir, p.ID))
		if _, missing := os.Stat(folder); missing != nil && len(p.Errors) > 0 {
			return nil, fmt.Errorf("%s", p.Errors[0].Msg)
		}
		folders[patch.Resolve(folder)] = true
	}
	return folders, err
}

// own reports whether a package is the user's.
func (l loader) own(p *packages.Package) bool {
	if p.Module == nil || p.Dir == "" || pwtypes.IsPackage(p.PkgPath) {
		return false
	}
	_, outside := l.bounds.Within(p.Dir)
	return p.Module.Main || (outside == nil && p.Module.Replace != nil)
}

// units returns the user's packages, each after its imports, that the named folders have in common with the tested ones.
func (l loader) units(named, tested map[string]bool) ([]*unit, error) {
	roots, err := l.list(packages.NeedFiles|packages.NeedImports|packages.NeedDeps|packages.NeedModule, true, l.patternsFor(tested))
	if err != nil {
		return nil, err
	}
	var all []*unit
	byID := map[string]*unit{}
	packages.Visit(roots, nil, func(p *packages.Package) {
		if l.own(p) && (p.Name != "main" || !strings.HasSuffix(p.ID, ".test")) {
			u := &unit{listed: p, folder: patch.Resolve(p.Dir), imports: map[string]*unit{}}
			for path, imported := range p.Imports {
				if byID[imported.ID] != nil {
					u.imports[path] = byID[imported.ID]
				}
			}
			u.tested = tested[u.folder]
			all, byID[p.ID] = append(all, u), u
		}
	})
	kept := related(all, named)
	markRead(kept)
	return kept, nil
}

// patternsFor leaves out the folders that the go command would refuse.
func (l loader) patternsFor(folders map[string]bool) (patterns []string) {
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		below, outside := l.bounds.Within(folder)
		name, err := filepath.Rel(patch.Resolve(l.dir), folder)
		if _, missing := os.Stat(folder); outside == nil && missing == nil && err == nil && !patch.Vendored(below) {
			patterns = append(patterns, "./"+filepath.ToSlash(name))
		}
	}
	return patterns
}

// related keeps the named packages, the tested ones that share any source with them, and the imports of both.
func related(all []*unit, named map[string]bool) []*unit {
	withImports := func(start func(*unit) bool) map[*unit]bool {
		found := map[*unit]bool{}
		for _, u := range slices.Backward(all) {
			if found[u] = found[u] || start(u); found[u] {
				for _, imported := range u.imports {
					found[imported] = true
				}
			}
		}
		return found
	}
	shared := map[string]bool{}
	for u, needed := range withImports(func(u *unit) bool { return named[u.folder] }) {
		shared[u.folder] = shared[u.folder] || needed
	}
	shares := map[*unit]bool{}
	for _, u := range all {
		shares[u] = shared[u.folder]
		for _, imported := range u.imports {
			shares[u] = shares[u] || shares[imported]
		}
	}
	needed := withImports(func(u *unit) bool { return u.tested && shares[u] })
	return slices.DeleteFunc(slices.Clone(all), func(u *unit) bool { return !needed[u] })
}

// selectorDepth is how many imports away from a call a selector is looked for. The app's own code lies deeper.
const selectorDepth = 3

// markRead chooses the units whose functions are read: of each package near the tests, the variant with the most files.
func markRead(units []*unit) {
	reach := map[*unit]int{}
	fullest := map[string]*unit{}
	for _, u := range slices.Backward(units) {
		if u.tested {
			reach[u] = selectorDepth + 1
		}
		for _, imported := range u.imports {
			reach[imported] = max(reach[imported], reach[u]-1)
		}
		if other := fullest[u.listed.PkgPath]; reach[u] > 0 && (other == nil || len(u.listed.GoFiles) > len(other.listed.GoFiles)) {
			fullest[u.listed.PkgPath] = u
		}
	}
	for _, u := range fullest {
		u.read = true
	}
}

// foreign returns the types of the other modules' packages that the units import, by path.
func (l loader) foreign(units []*unit) (map[string]*types.Package, error) {
	paths := map[string]bool{}
	var roots []*packages.Package
	for _, u := range units {
		roots = append(roots, u.listed)
		for path, imported := range u.listed.Imports {
			if u.imports[path] == nil {
				paths[imported.PkgPath] = true
			}
		}
	}
	for p := range packages.Postorder(roots) {
		if pwtypes.IsPackage(p.PkgPath) {
			paths[p.PkgPath] = true
		}
	}
	listed, err := l.list(packages.NeedTypes, false, slices.Sorted(maps.Keys(paths)))
	found := map[string]*types.Package{"unsafe": types.Unsafe}
	for _, p := range listed {
		if len(p.Errors) > 0 {
			return nil, fmt.Errorf("%s cannot be loaded: %s", p.PkgPath, p.Errors[0].Msg)
		}
		found[p.PkgPath] = p.Types
	}
	return found, err
}
