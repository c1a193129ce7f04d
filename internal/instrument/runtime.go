package instrument

import (
	"bytes"
	"errors"
	"fmt"
	"go/build/constraint"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/packages"

	"github.com/healfix/healfix"
	"github.com/healfix/healfix/internal/pwtypes"
	"github.com/healfix/healfix/internal/shimgen"
)

const (
	ownModule = "github.com/healfix/healfix"
	// healPackage ends the import path of every copy of the shim.
	healPackage = "/runtime/heal"
	// tomlFile is the one runtime file that needs a library.
	tomlFile = "internal/settings/toml.go"
)

var runtimeFolders = []string{"runtime", "strategies", "internal/locator", "internal/selector", "internal/settings", "internal/sidecar"}

// A tree holds the contents of files by slash path.
type tree map[string][]byte

func (t tree) names() []string { return slices.Sorted(maps.Keys(t)) }

// add puts another tree's files under a folder.
func (t tree) add(folder string, files tree) {
	for name, data := range files {
		t[path.Join(folder, name)] = data
	}
}

// readTree reads the files under root that keep accepts, less tests and their data.
func readTree(fsys fs.FS, root string, keep func(name string) bool) (tree, error) {
	files := tree{}
	return files, fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(name, "_test.go") && keep(name):
			files[name], err = fs.ReadFile(fsys, name)
		}
		return err
	})
}

// ownGoMod returns the go.mod that this program was built from.
func ownGoMod() (*modfile.File, error) {
	data, err := healfix.Sources.ReadFile("go.mod")
	if err != nil {
		return nil, err
	}
	return modfile.ParseLax("go.mod", data, nil)
}

// ownLanguage returns the Go version that the runtime is written in, such as "go1.26".
func ownLanguage() (string, error) {
	mod, err := ownGoMod()
	if err != nil {
		return "", err
	}
	return version.Lang("go" + mod.Go.Version), nil
}

func (g *goTool) loadTypes(library *listed) (*types.Package, error) {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: g.dir, Env: g.command().Env, BuildFlags: g.loadFlags}
	loaded, err := packages.Load(config, library.ImportPath)
	if err != nil {
		return nil, err
	}
	for _, fault := range loaded[0].Errors {
		err = errors.Join(err, fault)
	}
	if err != nil {
		return nil, fmt.Errorf("%s does not compile: %w", library.ImportPath, err)
	}
	return loaded[0].Types, nil
}

// runtimeFor returns the runtime's sources with the adapter for one playwright-go release.
func runtimeFor(library *types.Package) (tree, error) {
	files := tree{}
	for _, folder := range runtimeFolders {
		part, err := readTree(healfix.Sources, folder, func(name string) bool {
			return path.Dir(name) != healPackage[1:] || !strings.HasSuffix(name, "_gen.go")
		})
		if err != nil {
			return nil, err
		}
		maps.Copy(files, part)
	}
	adapter, err := shimgen.Generate(library)
	if err != nil {
		return nil, fmt.Errorf("generating the adapter for %s: %w", library.Path(), err)
	}
	files.add(healPackage[1:], adapter)
	return files, nil
}

// relocate makes the runtime's Go files compile under another import path, against the given playwright-go.
func (t tree) relocate(prefix, library, header string) error {
	language, err := ownLanguage()
	if err != nil {
		return err
	}
	moved := func(imported string) string {
		if rest, ok := strings.CutPrefix(imported, ownModule+"/"); ok {
			return prefix + "/" + rest
		}
		if rest, ok := strings.CutPrefix(imported, tomlModule); ok {
			return prefix + "/" + tomlFolder + rest
		}
		if pwtypes.IsPackage(imported) {
			return library
		}
		return imported
	}
	for name, source := range t {
		if path.Ext(name) != ".go" {
			continue
		}
		if source, err = moveImports(name, source, moved); err != nil {
			return err
		}
		if t[name], err = format.Source(append([]byte(header), pinLanguage(source, language)...)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func moveImports(name string, source []byte, moved func(string) string) ([]byte, error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	for _, spec := range slices.Backward(file.Imports) {
		start, end := spec.Path.Pos()-file.FileStart, spec.Path.End()-file.FileStart
		source = slices.Concat(source[:start], []byte(strconv.Quote(moved(importPath(spec)))), source[end:])
	}
	return source, nil
}

var buildLine = regexp.MustCompile(`(?m)^//go:build .*`)

// pinLanguage sets a file's language version, so that the go line of the module it lands in does not matter.
func pinLanguage(source []byte, language string) []byte {
	var pinned constraint.Expr = &constraint.TagExpr{Tag: language}
	line := buildLine.Find(source)
	if own, err := constraint.Parse(string(line)); err == nil {
		pinned = &constraint.AndExpr{X: pinned, Y: own}
		source = bytes.Replace(source, line, nil, 1)
	}
	return append([]byte("//go:build "+pinned.String()+"\n\n"), source...)
}
