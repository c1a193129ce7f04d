package instrument

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/healfix/healfix/internal/pwtypes"
	"github.com/healfix/healfix/internal/unseen"
)

// A source is a parsed Go file of the user's.
type source struct {
	path   string
	data   []byte
	syntax *ast.File
}

// parseSource returns as much as can be parsed, also with an error.
func parseSource(path string, mode parser.Mode) (source, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return source{path: path, syntax: &ast.File{Name: &ast.Ident{}}}, err
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), path, data, mode|parser.ParseComments)
	return source{path, data, syntax}, err
}

func (s source) offset(pos token.Pos) int { return int(pos - s.syntax.FileStart) }

// libraryImports returns the file's imports of playwright-go.
func (s source) libraryImports() []*ast.ImportSpec {
	return slices.DeleteFunc(slices.Clone(s.syntax.Imports), func(spec *ast.ImportSpec) bool { return !pwtypes.IsPackage(importPath(spec)) })
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// scanHeaders parses the imports of the Go files below dir that the pattern ./... could take in, whatever their
// build tags. It stops at nested modules, whose folders it returns. What cannot be read is the compiler's to report.
func scanHeaders(dir string) (files []source, nested []string) {
	// The separator makes the walk follow dir if that is a symbolic link.
	root := dir + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return nil
		}
		name := entry.Name()
		if !entry.IsDir() {
			if !unseen.Skipped(name) && filepath.Ext(name) == ".go" {
				file, _ := parseSource(path, parser.ImportsOnly)
				files = append(files, file)
			}
			return nil
		}
		if unseen.Skipped(name) || name == "node_modules" {
			return fs.SkipDir
		}
		if _, err := os.Stat(filepath.Join(path, "go.mod")); err == nil {
			nested = append(nested, path)
			return fs.SkipDir
		}
		return nil
	})
	return files, nested
}

// nestedSuites returns those of the nested modules, and of the modules within them, that import playwright-go.
func nestedSuites(nested []string) []string {
	var found []string
	for _, dir := range nested {
		files, deeper := scanHeaders(dir)
		if slices.ContainsFunc(files, func(file source) bool { return len(file.libraryImports()) > 0 }) {
			found = append(found, dir)
		}
		found = append(found, nestedSuites(deeper)...)
	}
	return found
}
