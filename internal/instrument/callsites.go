package instrument

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/healfix/healfix/internal/patch"
)

// A use is a mention of one of playwright-go's exported names.
type use struct {
	node ast.Node
	name string
}

// uses returns the mentions of the package that spec imports. The parser's own resolution is enough to tell them
// from local names, and unlike the type checker's it works for every set of build tags at once.
func (s source) uses(spec *ast.ImportSpec, api *types.Package) []use {
	var uses []use
	qualifier := localName(spec, api.Name())
	if qualifier == "." {
		for _, ident := range s.syntax.Unresolved {
			if ident.IsExported() && api.Scope().Lookup(ident.Name) != nil {
				uses = append(uses, use{ident, ident.Name})
			}
		}
		return uses
	}
	for node := range ast.Preorder(s.syntax) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if ident, ok := selector.X.(*ast.Ident); ok && ident.Name == qualifier && ident.Obj == nil {
				uses = append(uses, use{selector, selector.Sel.Name})
			}
		}
	}
	return uses
}

func localName(spec *ast.ImportSpec, declared string) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return declared
}

// entryUses returns the mentions of the functions that the shim stands in for.
func (s source) entryUses(spec *ast.ImportSpec, api *types.Package) []use {
	return slices.DeleteFunc(s.uses(spec, api), func(u use) bool { return entryPoints[u.name] == "" })
}

// adopt makes the file take its entry points, if it mentions any, from the shim.
// declared holds the package-level names of its package.
func (s source) adopt(api *types.Package, shim string, declared map[string]bool) (patch.Change, error) {
	name, imported := s.shimName(shim, declared)
	var edits []patch.Edit
	for _, spec := range s.libraryImports() {
		entries := s.entryUses(spec, api)
		if len(entries) == 0 {
			continue
		}
		for _, entry := range entries {
			edits = append(edits, s.replace(entry.node, name+"."+entryPoints[entry.name]))
		}
		line := strconv.Quote(shim)
		if name != "heal" {
			line = name + " " + line
		}
		switch stillUsed := len(s.uses(spec, api)) > len(entries); {
		case !imported && stillUsed:
			edits = append(edits, s.addImport(spec, line))
		case !imported:
			edits = append(edits, s.replace(spec, line))
		case !stillUsed:
			edits = append(edits, s.removeImport(spec))
		}
		imported = true
	}
	change, err := patch.Splice(s.path, s.data, edits)
	// A file in gofmt's form stays in it: imports get sorted and comments aligned. Any other keeps its bytes.
	if err == nil && bytes.Equal(s.formatted(s.data), s.data) {
		change.After, change.Edits = s.formatted(change.After), nil
	}
	return change, err
}

// shimName returns the name under which the file imports the shim, or a free one if it does not.
func (s source) shimName(shim string, declared map[string]bool) (name string, imported bool) {
	for _, spec := range s.syntax.Imports {
		if name := localName(spec, "heal"); importPath(spec) == shim && name != "_" && name != "." {
			return name, true
		}
	}
	taken := map[string]bool{}
	for node := range ast.Preorder(s.syntax) {
		if ident, ok := node.(*ast.Ident); ok && ident != s.syntax.Name {
			taken[ident.Name] = true
		}
	}
	name = "heal"
	for n := 2; taken[name] || declared[name]; n++ {
		name = fmt.Sprint("heal", n)
	}
	return name, false
}

func (s source) replace(node ast.Node, text string) patch.Edit {
	return patch.Edit{Start: s.offset(node.Pos()), End: s.offset(node.End()), Text: text}
}

// addImport adds a line to the group that spec is in, above it and its comment.
func (s source) addImport(spec *ast.ImportSpec, line string) patch.Edit {
	eol, start := s.lineEnd(), spec.Pos()
	if s.importDecl(spec).Lparen == token.NoPos {
		end := spec.End()
		if spec.Comment != nil {
			end = spec.Comment.End()
		}
		own := string(s.data[s.offset(start):s.offset(end)])
		return patch.Edit{Start: s.offset(start), End: s.offset(end), Text: "(" + eol + "\t" + line + eol + "\t" + own + eol + ")"}
	}
	if spec.Doc != nil {
		start = spec.Doc.Pos()
	}
	return patch.Edit{Start: s.offset(start), End: s.offset(start), Text: line + eol + "\t"}
}

// removeImport removes an import, with its line if nothing else is on it.
func (s source) removeImport(spec *ast.ImportSpec) patch.Edit {
	edit := s.replace(spec, "")
	if decl := s.importDecl(spec); len(decl.Specs) == 1 {
		edit = s.replace(decl, "")
	}
	before, after := bytes.TrimRight(s.data[:edit.Start], " \t"), s.data[edit.End:]
	if rest, endsLine := bytes.CutPrefix(after, []byte(s.lineEnd())); endsLine && bytes.HasSuffix(before, []byte("\n")) {
		edit.Start, edit.End = len(before), len(s.data)-len(rest)
	} else if bytes.HasPrefix(after, []byte(";")) {
		edit.End++
	}
	return edit
}

func (s source) importDecl(spec *ast.ImportSpec) *ast.GenDecl {
	at := slices.IndexFunc(s.syntax.Decls, func(decl ast.Decl) bool { return decl.End() >= spec.End() })
	return s.syntax.Decls[at].(*ast.GenDecl)
}

func (s source) lineEnd() string {
	if bytes.Contains(s.data, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

var byteOrderMark = []byte("\uFEFF")

// formatted returns data in gofmt's form, with this file's line ends and byte order mark.
func (s source) formatted(data []byte) []byte {
	body, marked := bytes.CutPrefix(data, byteOrderMark)
	clean, err := format.Source(body)
	if err != nil {
		return data
	}
	clean = bytes.ReplaceAll(clean, []byte("\n"), []byte(s.lineEnd()))
	if marked {
		return slices.Concat(byteOrderMark, clean)
	}
	return clean
}
