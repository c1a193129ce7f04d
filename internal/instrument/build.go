package instrument

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A build is one go test command line on its way to being instrumented.
type build struct {
	*goTool
	line     CommandLine
	packages listing
	overlay  *overlay
	cache    cache
	stderr   io.Writer
	// uncoverable lists the libraries that are hooked through the overlay, which the cover tool does not read.
	uncoverable listing
}

// flag returns a flag's value from the command line, or else from GOFLAGS.
func (b *build) flag(name string) string {
	value, _ := slices.Concat(b.defaults(), b.line).Value(name)
	return value
}

func notef(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(w, "healfix: "+format+"\n", args...)
}

// suites returns the tested packages whose test binary holds the library.
func (b *build) suites(library *listed) listing {
	dependents := b.packages.dependents(library.ImportPath)
	return b.packages.tested().where(func(p *listed) bool { return p != library && dependents[p.ImportPath+".test"] })
}

// instrument changes the command line so that every test binary that holds playwright-go also holds the shim.
// env gives the variables that one package's tests need beyond the process's.
func (b *build) instrument(scratch string, env func(*listed) []string) (err error) {
	if b.overlay, err = newOverlay(b.goTool, b.flag("overlay"), scratch); err != nil {
		return err
	}
	b.cache = openCache(scratch)
	for _, library := range b.packages.libraries() {
		if err := b.link(library, env); err != nil {
			return err
		}
	}
	if err := b.narrowCoverage(); err != nil {
		return err
	}
	file, err := b.overlay.save()
	b.line = b.line.with("overlay", file)
	return err
}

// link adds one file to each suite, which ties the library's hook to the shim. A test binary must hold a single
// copy of the shim, so a suite that imports one itself is tied to that.
func (b *build) link(library *listed, env func(*listed) []string) error {
	suites := b.suites(library)
	if len(suites) == 0 {
		return nil
	}
	if err := b.checkSupported(library); err != nil {
		return err
	}
	host, err := b.hostModule(suites[0])
	if err != nil {
		return err
	}
	prefix, err := b.mountLibrary(library, host)
	if err != nil {
		return err
	}
	shims := map[*listed]string{}
	imported := b.packages.shims(library)
	for _, shim := range imported {
		dependents := b.packages.dependents(shim.ImportPath)
		for _, suite := range suites.where(func(p *listed) bool { return dependents[p.ImportPath+".test"] }) {
			shims[suite] = shim.ImportPath
		}
	}
	usesGinkgo := b.packages.dependents(ginkgoPath)
	// The digit puts the file first in its package, and so its initialiser.
	stem := "0healfix-" + owner(library)
	for _, suite := range suites.where(func(p *listed) bool { return !slices.Contains(imported, p) }) {
		name := suite.Name
		if len(suite.TestGoFiles) == 0 {
			name += "_test"
		}
		shim := cmp.Or(shims[suite], prefix+healPackage)
		files := tree{stem + "_test.go": linkSource(name, library.ImportPath, shim, env(suite))}
		if usesGinkgo[suite.ImportPath+".test"] {
			files[stem+"-ginkgo_test.go"] = ginkgoSource(overlaidHeader, name, shim)
		}
		if err := b.addTo(suite, files); err != nil {
			return err
		}
	}
	if len(imported) > 0 {
		return nil
	}
	for _, helper := range b.earlyCallers(library) {
		source := linkSource(helper.Name, library.ImportPath, prefix+healPackage, nil)
		if err := b.addTo(helper, tree{stem + ".go": source}); err != nil {
			return err
		}
	}
	return nil
}

// addTo overlays new files into a package.
func (b *build) addTo(p *listed, files tree) error {
	for _, name := range files.names() {
		if err := b.overlay.put(filepath.Join(p.Dir, name), files[name]); err != nil {
			return err
		}
		if p.ImportPath == namedFiles {
			b.line = b.line.withFile(name)
		}
	}
	return nil
}

// namedFiles is the go command's name for a package given as a list of files.
const namedFiles = "command-line-arguments"

// earlyCallers returns the packages that could call Run while they are initialised, before any test file is,
// and that an overlay can add a file to.
func (b *build) earlyCallers(library *listed) listing {
	return b.packages.where(func(p *listed) bool {
		return p.imports(library) && p.ForTest == "" && p.ImportPath != namedFiles && !strings.HasSuffix(p.ImportPath, ".test") &&
			!b.downloaded(p.Dir) && !b.mayBeCovered(p)
	})
}

// hostModule returns a main module in which the runtime can appear: the suite's own, if it is one.
func (b *build) hostModule(suite *listed) (*listedModule, error) {
	if suite.Module != nil && suite.Module.Main {
		return suite.Module, nil
	}
	data, err := os.ReadFile(b.vars.GOMOD)
	if err != nil {
		return nil, fmt.Errorf("%s is not in a main module: %w", suite.ImportPath, err)
	}
	return &listedModule{Path: modfile.ModulePath(data), Dir: filepath.Dir(b.vars.GOMOD)}, nil
}
