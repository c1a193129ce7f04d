// Package unseen looks at the source that a load of packages leaves out:
// files behind build tags, nested modules, and packages that were not asked for.
package unseen

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/pwtypes"
	"github.com/healfix/healfix/internal/settings"
)

// Check returns an error if files below dir import playwright-go, and build tags or nested modules
// hide every one of them. A run over dir has then looked at nothing, and must not be called clean.
func Check(dir string, tags []string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	tags = Effective(tags)
	var first error
	for file, source := range goFiles(dir) {
		if !importsPlaywright(source) {
			continue
		}
		hidden := whyHidden(dir, file, tags)
		if hidden == nil {
			return nil
		}
		if first == nil {
			first = fmt.Errorf("no file that uses playwright-go was checked: %w", hidden)
		}
	}
	return first
}

func whyHidden(dir, file string, tags []string) error {
	name, _ := filepath.Rel(dir, file)
	module, err := settings.ModuleRoot(filepath.Dir(file))
	if err != nil {
		return err
	}
	if len(module) > len(dir) {
		workspace, err := patch.Workspace(dir)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(workspace, func(member string) bool { return patch.Resolve(member) == patch.Resolve(module) }) {
			folder, _ := filepath.Rel(dir, module)
			return fmt.Errorf("%s is in a module of its own; run the command in %s", name, folder)
		}
	}
	needed, ok := Tags(file, tags)
	switch {
	case !ok:
		return fmt.Errorf("build constraints exclude %s", name)
	case len(needed) > len(tags):
		return fmt.Errorf("%s is behind a build tag; add -tags %s", name, strings.Join(needed, ","))
	}
	return nil
}

// Mentions reports whether any Go file below dir holds the text, whatever its package or build tags.
func Mentions(dir, text string) bool {
	for _, source := range goFiles(dir) {
		if bytes.Contains(source, []byte(text)) {
			return true
		}
	}
	return false
}

// Skipped reports whether the go command leaves a folder or file of this name out of ./... patterns.
func Skipped(name string) bool {
	return name == "vendor" || name == "testdata" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

// goFiles yields the Go files below dir and their content. It passes over what cannot be read, as ./... does.
func goFiles(dir string) func(yield func(string, []byte) bool) {
	return func(yield func(string, []byte) bool) {
		_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || path == "." {
				return nil
			}
			skipped := Skipped(entry.Name()) || entry.Name() == "node_modules"
			if entry.IsDir() && skipped {
				return fs.SkipDir
			}
			if skipped || filepath.Ext(path) != ".go" {
				return nil
			}
			file := filepath.Join(dir, path)
			if source, err := os.ReadFile(file); err == nil && !yield(file, source) {
				return fs.SkipAll
			}
			return nil
		})
	}
}

func importsPlaywright(source []byte) bool {
	if !bytes.Contains(source, []byte("playwright-go")) {
		return false
	}
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)
	for _, spec := range file.Imports {
		// A blank import only pins the version, as in tools.go.
		if path, _ := strconv.Unquote(spec.Path.Value); pwtypes.IsPackage(path) && spec.Name.String() != "_" {
			return true
		}
	}
	return false
}
