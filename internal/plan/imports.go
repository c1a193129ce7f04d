package plan

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/healfix/healfix/internal/patch"
)

// A library is how a file names playwright-go.
type library struct {
	name string
	// imported is nil where the file lacks the import, which edit then adds.
	imported *types.PkgName
	edit     patch.Edit
}

func (f *file) libraryAt(playwright *types.Package, at token.Pos) (*library, error) {
	found := &library{name: playwright.Name()}
	for _, spec := range f.syntax.Imports {
		if name := f.info.PkgNameOf(spec); name != nil && name.Imported().Path() == playwright.Path() && name.Name() != "_" {
			found.name, found.imported = name.Name(), name
		}
	}
	if _, meaning := f.pkg.Scope().Innermost(at).LookupParent(found.name, at); meaning != nil && meaning != types.Object(found.imported) {
		return nil, fmt.Errorf("the name %s means something else there", found.name)
	}
	if found.imported == nil {
		found.edit = f.addImport(playwright.Path())
	}
	return found, nil
}

// addImport puts a path where goimports would: in order among the other modules' packages, or in a new last group.
func (f *file) addImport(path string) patch.Edit {
	newline, quoted := f.newline(), strconv.Quote(path)
	var last *ast.GenDecl
	for _, declaration := range f.syntax.Decls {
		if general, ok := declaration.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
			last = general
		}
	}
	if last == nil || len(last.Specs) == 0 || !f.alone(last.Specs[len(last.Specs)-1]) {
		var before ast.Node = f.syntax.Name
		if last != nil {
			before = last
		}
		_, end := f.lineAround(f.lines.Offset(before.End()))
		return f.edit(end, end, newline+"import "+quoted+newline)
	}
	var after ast.Node
	for _, spec := range last.Specs {
		other := spec.(*ast.ImportSpec)
		host, _, _ := strings.Cut(other.Path.Value, "/")
		if !strings.Contains(host, ".") || !f.alone(other) {
			continue
		}
		if other.Path.Value > quoted && other.Doc == nil {
			start, _ := f.lineAround(f.lines.Offset(other.Pos()))
			if after == nil || f.line(after.End())+1 == f.line(other.Pos()) {
				return f.edit(start, start, "\t"+quoted+newline)
			}
			break
		}
		after = other
	}
	gap := ""
	if after == nil {
		after, gap = last.Specs[len(last.Specs)-1], newline
	}
	_, end := f.lineAround(f.lines.Offset(after.End()))
	return f.edit(end, end, gap+"\t"+quoted+newline)
}

// alone reports whether a node has its lines to itself, but for a comment at the end.
func (f *file) alone(n ast.Node) bool {
	before, after := f.around(n)
	return len(before) == 0 && (len(after) == 0 || bytes.HasPrefix(after, []byte("//")))
}

// around returns what else stands on a node's first and last line.
func (f *file) around(n ast.Node) (before, after []byte) {
	start, end := f.span(n)
	lineStart, _ := f.lineAround(start)
	_, lineEnd := f.lineAround(end)
	return bytes.TrimSpace(f.content[lineStart:start]), bytes.TrimSpace(f.content[end:lineEnd])
}
