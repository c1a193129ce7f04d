package instrument

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/plain"
)

// An Adoption is what it takes for a module's tests to use the shim under plain go test.
type Adoption struct {
	// Root is the module's folder, and Shim the import path of package heal in it.
	Root, Shim string
	Changes    []patch.Change
	// Notes name what stays unhealed.
	Notes []string
}

// Changed names the files that change, with the shim's many as one.
func (a Adoption) Changed() string {
	var names []string
	for _, change := range a.Changes {
		name := plain.Line(filepath.ToSlash(strings.TrimPrefix(change.File, a.Root+string(filepath.Separator))))
		if strings.HasPrefix(name, shimFolder+"/") {
			name = shimFolder + "/"
		}
		names = append(names, name)
	}
	return strings.Join(slices.Compact(names), ", ")
}

// An adopter works out the Adoption of one module.
type adopter struct {
	*goTool
	Adoption
	files []source
	api   *types.Package
}

// Init returns the adoption of the module that holds dir. It writes nothing.
// The error of a module that cannot be adopted safely says what to do instead.
func Init(dir string) (Adoption, error) {
	root, err := settings.ModuleRoot(dir)
	if err != nil {
		return Adoption{}, err
	}
	g, err := newGoTool(root, nil, nil)
	if err != nil {
		return Adoption{}, err
	}
	a := &adopter{goTool: g, Adoption: Adoption{Root: root}}
	if err := a.plan(); err != nil {
		return Adoption{}, err
	}
	return a.Adoption, nil
}

func (a *adopter) plan() error {
	goMod, err := os.ReadFile(filepath.Join(a.Root, "go.mod"))
	if err != nil {
		return err
	}
	module := modfile.ModulePath(goMod)
	var nested []string
	a.files, nested = scanHeaders(a.Root)
	for _, dir := range nestedSuites(nested) {
		a.Notes = append(a.Notes, "the suite in "+a.shown(dir)+" is a module of its own; run healfix init there")
	}
	packages, err := a.listImports()
	if err != nil {
		return err
	}
	library, err := a.soleLibrary(packages)
	if err != nil {
		return err
	}
	if a.api, err = a.loadTypes(library); err != nil {
		return err
	}

	// A test binary must hold a single copy of the shim, so one that comes with a dependency is the one to use.
	a.Shim = module + "/" + shimFolder + healPackage
	shims := packages.shims(library)
	if len(shims) > 0 && !slices.ContainsFunc(shims, func(p *listed) bool { return p.ImportPath == a.Shim }) {
		a.Shim = shims[0].ImportPath
	}
	for _, p := range packages {
		if p.imports(library) && !slices.Contains(shims, p) && p.Module != nil && p.Module.Path != module {
			if err := a.checkDependency(p); err != nil {
				return err
			}
		}
	}
	if err := a.adoptFiles(); err != nil {
		return err
	}
	usesLibrary := packages.dependents(library.ImportPath)
	usesLibrary[library.ImportPath], usesLibrary[a.Shim] = true, true
	a.adoptGinkgo(module, usesLibrary)
	if a.Shim != module+"/"+shimFolder+healPackage {
		return nil
	}
	files, err := shimCopy(a.api, module+"/"+shimFolder)
	if err != nil {
		return err
	}
	copied, err := files.changesTo(filepath.Join(a.Root, shimFolder))
	a.Changes = append(a.Changes, copied...)
	return err
}

// listImports lists all that the module's files import, whatever their build tags.
func (a *adopter) listImports() (listing, error) {
	paths := map[string]bool{}
	for _, file := range a.files {
		for _, spec := range file.syntax.Imports {
			paths[importPath(spec)] = true
		}
	}
	return a.list(append([]string{"-deps", "--"}, slices.Sorted(maps.Keys(paths))...)...)
}

// soleLibrary returns the playwright-go that the module uses. The module's own shim has no say in that,
// because it may have been made for the other import path.
func (a *adopter) soleLibrary(packages listing) (*listed, error) {
	libraries := packages.libraries()
	own := libraries.where(func(library *listed) bool {
		return slices.ContainsFunc(a.files, func(file source) bool {
			return slices.ContainsFunc(file.syntax.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == library.ImportPath })
		})
	})
	if len(own) > 0 {
		libraries = own
	}
	switch {
	case len(libraries) > 1:
		return nil, fmt.Errorf("the module uses both %s and %s; move it to one of them, or use healfix test", libraries[0].ImportPath, libraries[1].ImportPath)
	case len(libraries) == 1:
		return libraries[0], a.checkSupported(libraries[0])
	}
	for _, file := range a.files {
		if specs := file.libraryImports(); len(specs) > 0 {
			return nil, fmt.Errorf("%s imports %s, which the go command cannot find; run go mod tidy", a.shown(file.path), importPath(specs[0]))
		}
	}
	none := "no file of the module in " + a.Root + " uses playwright-go"
	return nil, errors.New(strings.Join(append([]string{none}, a.Notes...), "; "))
}

// checkDependency looks at a package of another module, which Init cannot change.
func (a *adopter) checkDependency(p *listed) error {
	mend := "use healfix test, which needs no change to it"
	if p.Module.Dir != "" && !a.downloaded(p.Dir) {
		mend = "run healfix init in " + a.shown(p.Module.Dir) + " first, or " + mend
	}
	for _, name := range p.GoFiles {
		file, err := parseSource(filepath.Join(p.Dir, name), 0)
		if err != nil {
			return err
		}
		if err := a.leaveAlone(file, "the dependency "+p.ImportPath, mend); err != nil {
			return err
		}
	}
	return nil
}

// leaveAlone notes a stock Run in a file that cannot be changed, and refuses the stock assertions there.
func (a *adopter) leaveAlone(file source, subject, mend string) error {
	for _, spec := range file.libraryImports() {
		for _, entry := range file.entryUses(spec, a.api) {
			if entry.name == stockAssertions {
				return fmt.Errorf("%s calls playwright.%s, which would panic on the shim's locators; %s", subject, stockAssertions, mend)
			}
			if note := subject + " calls playwright.Run, whose pages will not heal; " + mend; !slices.Contains(a.Notes, note) {
				a.Notes = append(a.Notes, note)
			}
		}
	}
	return nil
}

func (a *adopter) adoptFiles() error {
	for _, header := range a.files {
		if len(header.libraryImports()) == 0 || a.isUntestedProgram(header) {
			continue
		}
		file, err := parseSource(header.path, 0)
		if err != nil {
			return err
		}
		if ast.IsGenerated(file.syntax) {
			if err := a.leaveAlone(file, "the generated file "+a.shown(file.path), "change its generator to use "+a.Shim+", or use healfix test"); err != nil {
				return err
			}
			continue
		}
		change, err := file.adopt(a.api, a.Shim, a.declaredBeside(file))
		if err != nil {
			return err
		}
		if !bytes.Equal(change.Before, change.After) {
			a.Changes = append(a.Changes, change)
		}
	}
	return nil
}

// beside returns the files in the same folder, the given one included.
func (a *adopter) beside(file source) []source {
	return slices.DeleteFunc(slices.Clone(a.files), func(other source) bool { return filepath.Dir(other.path) != filepath.Dir(file.path) })
}

// isUntestedProgram reports whether no test binary can hold the file.
func (a *adopter) isUntestedProgram(file source) bool {
	return file.syntax.Name.Name == "main" &&
		!slices.ContainsFunc(a.beside(file), func(other source) bool { return strings.HasSuffix(other.path, "_test.go") })
}

// declaredBeside returns the package-level names in a file's folder, with which an import's name must not clash.
func (a *adopter) declaredBeside(file source) map[string]bool {
	declared := map[string]bool{}
	for _, header := range a.beside(file) {
		if !bytes.Contains(header.data, []byte("heal")) {
			continue
		}
		if other, err := parseSource(header.path, 0); err == nil {
			for name := range other.syntax.Scope.Objects {
				declared[name] = true
			}
		}
	}
	return declared
}
