package plan

import (
	"bytes"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/healfix/healfix/internal/patch"
)

// A leftover is an import, a constant or a variable of which some changes remove every use.
type leftover struct {
	// changes are those that remove or add a use. They compile only together.
	changes []*change
	edits   []patch.Edit
}

// leftovers finds what the changes leave unused, and then what only that had used.
func (s *source) leftovers(changes []*change) (found []leftover) {
	dropped, needed := map[node]*change{}, map[symbol][]*change{}
	var todo []node
	for _, c := range changes {
		for _, name := range c.drops {
			dropped[name], todo = c, append(todo, name)
		}
		for _, need := range c.needs {
			needed[need] = append(needed[need], c)
		}
	}
	// A name that is still in use is looked at again only if a removal takes more of its uses.
	seen := map[symbol]bool{}
	for ; len(todo) > 0; todo = todo[1:] {
		object := s.objectOf(todo[0])
		if object == nil || seen[symbolOf(object)] {
			continue
		}
		seen[symbolOf(object)] = true
		droppers, unused := s.droppersOf(object, dropped)
		if !unused {
			continue
		}
		left := leftover{changes: append(droppers, needed[symbolOf(object)]...)}
		if declaration := s.removable(object); declaration.Valid() && needed[symbolOf(object)] == nil {
			left.edits = []patch.Edit{s.removal(declaration)}
			for name := range declaration.Preorder((*ast.Ident)(nil)) {
				if inner := s.objectOf(name); inner != nil && inner != object {
					dropped[name], todo, seen[symbolOf(inner)] = droppers[0], append(todo, name), false
				}
			}
		}
		found = append(found, left)
	}
	return found
}

func (s *source) droppersOf(object types.Object, dropped map[node]*change) (droppers []*change, all bool) {
	for _, mention := range s.mentions[symbolOf(object)] {
		if dropped[mention] != nil {
			droppers = append(droppers, dropped[mention])
		} else if mention.Node().Pos() != object.Pos() {
			return nil, false
		}
	}
	return droppers, len(droppers) > 0
}

// removable returns the statement, declaration or line of one that declares nothing but an unused object.
func (s *source) removable(object types.Object) node {
	f := s.byToken[s.fset.File(object.Pos())]
	if f == nil || s.banned(f) != "" {
		return node{}
	}
	_, isImport := object.(*types.PkgName)
	if value := s.onlyValue(object); !isImport && (!value.Valid() || !s.settled(value, true) && !isLocator(object.Type())) {
		return node{}
	}
	if !isImport && object.Parent() == f.pkg.Scope() && (object.Exported() || s.unloadedSiblingMentions(f, object.Name())) {
		return node{}
	}
	name, _ := f.root.FindByPos(object.Pos(), object.Pos()+1)
	declaration := name.Parent()
	switch {
	case within(name, edge.AssignStmt_Lhs) && len(children(declaration, edge.AssignStmt_Lhs)) == 1 && within(declaration, edge.BlockStmt_List, edge.CaseClause_Body):
		return declaration
	case isImport, within(name, edge.ValueSpec_Names) && len(children(declaration, edge.ValueSpec_Names)) == 1:
		if len(children(declaration.Parent(), edge.GenDecl_Specs)) == 1 && !f.commentsWithin(declaration.Parent().Node().Pos(), declaration.Parent().Node().End()) {
			return declaration.Parent()
		}
		return declaration
	}
	return node{}
}

// unloadedSiblingMentions reports whether a file behind other build tags may use a name.
func (s *source) unloadedSiblingMentions(f *file, name string) bool {
	entries, err := os.ReadDir(filepath.Dir(f.path))
	return err != nil || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		path := filepath.Join(filepath.Dir(f.path), entry.Name())
		if !strings.HasSuffix(path, ".go") || s.named(path) != nil {
			return false
		}
		content, err := os.ReadFile(path)
		return err != nil || bytes.Contains(content, []byte(name))
	})
}

// removal takes out a node's lines. A comment on them stays.
func (s *source) removal(n node) patch.Edit {
	f := s.fileOf(n)
	start, end := f.span(n.Node())
	if before, after := f.around(n.Node()); len(before)+len(after) > 0 {
		return f.edit(start, len(f.content)-len(bytes.TrimLeft(f.content[end:], " \t;")), "")
	}
	start, _ = f.lineAround(start)
	_, end = f.lineAround(end)
	// gofmt allows no two blank lines in a row, and none at the end of a list.
	previous, _ := f.lineAround(start - 1)
	_, next := f.lineAround(end)
	if following := string(bytes.TrimSpace(f.content[end:next])); len(bytes.TrimSpace(f.content[previous:start])) == 0 && (following == "" || following == ")") {
		start = previous
	}
	return f.edit(start, end, "")
}
