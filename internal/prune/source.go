package prune

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/sidecar"
)

// A Source is the Go code of a module, and of the packages elsewhere that build locators for it.
type Source struct {
	root  string
	files map[string]*ast.File
	// imported maps import paths to package names. Those that the go command cannot find are missing.
	imported map[string]string
	// browsing holds the import paths that lead to playwright-go.
	browsing map[string]bool

	declarations []*declaration
	// byName also lists a type's methods under the type's name.
	byName   map[string][]*declaration
	literals map[string]bool
	supplies map[string][]supply
	reached  map[sidecar.TestID]map[*declaration]bool
}

// Read parses the module that the store belongs to.
func Read(store *sidecar.Store) (*Source, error) {
	s := &Source{
		root: store.Root, files: map[string]*ast.File{}, imported: map[string]string{},
		byName: map[string][]*declaration{}, literals: map[string]bool{}, supplies: map[string][]supply{},
		reached: map[sidecar.TestID]map[*declaration]bool{},
	}
	err := fs.WalkDir(os.DirFS(store.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (ignored(entry.Name()) || entry.Name() == "vendor" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		err = s.parse(filepath.Join(store.Root, name))
		if slices.Contains(strings.Split(name, "/"), "testdata") {
			return nil // files there are often broken on purpose
		}
		return err
	})
	if err == nil {
		err = s.readImports(store.Dir)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; nothing is pruned until all the source can be read", err)
	}
	s.index()
	return s, nil
}

// ignored reports whether the go command passes over a name.
func ignored(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func (s *Source) parse(file string) error {
	if filepath.Ext(file) != ".go" || ignored(filepath.Base(file)) || s.files[file] != nil {
		return nil
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
	if err == nil {
		s.files[file] = syntax
	}
	return err
}
