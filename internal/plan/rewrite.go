package plan

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/pwtypes"
)

// costOfDropping puts a rewrite that does without a constant or variable behind every edit of its value.
const costOfDropping = 1 << 20

// rewrite replaces a run of calls by others. The expressions of values that stay are kept as they are.
func (s *source) rewrite(old locator.Chain, links placement, wanted locator.Chain) (proposal, error) {
	start, err := s.lastStatement(old, links)
	if err != nil {
		return proposal{}, err
	}
	receiver, _ := method(links[0][0].call)
	last := links[len(links)-1][0].call
	f, selection := s.fileOf(last), child(links[start][0].call, edge.CallExpr_Fun)
	from, to, head := child(selection, edge.SelectorExpr_Sel).Node().Pos(), last.Node().End(), ""
	if start > 0 {
		if from = selection.Node().Pos(); !s.sameAt(receiver, selection) {
			return proposal{}, errApart
		}
		head = f.text(receiver.Node()) + "."
	}
	if reason := s.banned(f); reason != "" {
		return proposal{}, refusal(reason)
	}
	if f.commentsWithin(from, to) {
		return proposal{}, errors.New("a comment stands within the call")
	}
	p := &printer{source: s, file: f, at: from, spare: map[string][]*written{}, kept: map[*written]bool{}}
	for i, link := range old[start:] {
		values := valuesOf(link)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			key := valueKey(link, name, values[name])
			p.spare[key] = append(p.spare[key], links[start+i][0].values[name])
		}
	}
	text, result, err := p.print(receiver, wanted)
	if err != nil {
		return proposal{}, err
	}
	if pwtypes.Name(result) != pwtypes.Name(s.typeOf(last)) {
		return proposal{}, fmt.Errorf("the code needs a %s here", pwtypes.Name(s.typeOf(last)))
	}
	at := f.place(from, to)
	c := &change{edit: f.edit(at.Start, at.End, head+text), at: at, library: p.library, drops: p.dropped(last, from)}
	way := proposal{changes: []*change{c}}
	if p.library != nil && p.library.imported != nil {
		c.needs = append(c.needs, symbolOf(p.library.imported))
	}
	if start > 0 {
		c.needs, way.cost = append(c.needs, symbolOf(s.objectOf(rootOf(receiver)))), costOfDropping
	}
	for i, spots := range links {
		if i < start {
			way.changes = append(way.changes, s.without(spots[0].call))
		} else {
			c.slots = append(c.slots, spots[0].call)
		}
		for _, name := range slices.Sorted(maps.Keys(spots[0].values)) {
			if err := p.account(&way, spots[0].values[name]); err != nil {
				return proposal{}, err
			}
		}
	}
	return way, nil
}

// account says why a rewrite can neither keep an old value nor do without it, and otherwise notes what it drops.
func (p *printer) account(way *proposal, w *written) error {
	varies := !p.settled(w.expression, true)
	switch {
	case p.kept[w] && varies:
		if call := p.unrun(functionAround(w.expression), map[node]bool{}); call.Valid() {
			return fmt.Errorf("the new method would also serve the call at %s, which no run has made", p.where(call))
		}
	case p.kept[w]:
	case varies:
		return p.frozen(w.expression)
	default:
		if !p.settled(w.expression, false) {
			way.cost = costOfDropping
		}
		for _, slot := range w.footprint() {
			way.changes = append(way.changes, p.without(slot))
		}
	}
	return nil
}

// without returns the change by which whatever else uses a slot has to do without it too.
func (s *source) without(slot node) *change {
	at := s.placeOf(slot)
	return &change{edit: s.fileOf(slot).edit(at.Start, at.Start, ""), idle: true, slots: []node{slot}}
}

var errApart = errors.New("the calls that change are written apart")

// lastStatement returns the first of the links that are written in one go with the last. The others reach it through variables.
func (s *source) lastStatement(old locator.Chain, links placement) (start int, err error) {
	for i, spots := range links {
		switch {
		case len(spots) == 0:
			return 0, errUnplaced
		case len(spots) > 1:
			return 0, errors.New("several calls on its line may have made it")
		case old[i].Inline:
			return 0, errors.New("only a selector string fits there")
		case spots[0].indirect:
			return 0, errors.New("only the strings of that call can change")
		case i == 0:
			continue
		}
		receiver := child(child(spots[0].call, edge.CallExpr_Fun), edge.SelectorExpr_X)
		if is[*ast.Ident](receiver) && s.onlyValue(s.objectOf(receiver)) == links[i-1][0].call {
			start = i
		} else if receiver != links[i-1][0].call {
			return 0, errApart
		}
	}
	return start, nil
}

// rootOf returns the a of a.b.c.
func rootOf(n node) node {
	for is[*ast.SelectorExpr](n) {
		n = child(n, edge.SelectorExpr_X)
	}
	return n
}

// sameAt reports whether a variable or its field, as written in one place, means the same page in another.
func (s *source) sameAt(receiver, other node) bool {
	root, f, at := rootOf(receiver), s.fileOf(other), other.Node().Pos()
	if !is[*ast.Ident](root) || s.fileOf(root) != f {
		return false
	}
	_, meaning := f.pkg.Scope().Innermost(at).LookupParent(root.Node().(*ast.Ident).Name, at)
	return meaning == s.objectOf(root) && !slices.ContainsFunc(slices.Concat(s.mentions[symbolOf(meaning)], s.mentions[symbolOf(s.objectOf(receiver))]), func(mention node) bool {
		if within(mention, edge.SelectorExpr_Sel) {
			mention = mention.Parent()
		}
		return within(mention, edge.AssignStmt_Lhs) && mention.Node().Pos() > receiver.Node().Pos() && functionAround(mention) == functionAround(receiver)
	})
}

// settled reports whether an expression has one value in every run: written out, or if allowed, by a name.
func (s *source) settled(n node, named bool) bool {
	all := func(nodes []node) bool {
		return !slices.ContainsFunc(nodes, func(part node) bool { return !s.settled(part, named) })
	}
	switch n.Node().(type) {
	case *ast.BasicLit:
		return true
	case *ast.ParenExpr, *ast.StarExpr, *ast.BinaryExpr, *ast.UnaryExpr:
		return all(slices.Collect(n.Children()))
	case *ast.CallExpr:
		pure := []string{"fmt.Sprintf", "playwright.Bool", "playwright.Int", "regexp.QuoteMeta"}
		return (s.passesThrough(n) || slices.Contains(pure, fullName(s.callee(n)))) && all(arguments(n))
	case *ast.Ident, *ast.SelectorExpr:
		switch object := s.objectOf(n).(type) {
		case *types.Const:
			return named || object.Parent() == types.Universe
		case *types.Var:
			if pwtypes.Declares(object) {
				return !object.IsField()
			}
			value := s.onlyValue(object)
			return named && value.Valid() && s.settled(value, named)
		}
	}
	return false
}

// dropped returns the identifiers in a call, from a position on, that are not within a kept expression.
func (p *printer) dropped(call node, from token.Pos) (names []node) {
	for name := range call.Preorder((*ast.Ident)(nil)) {
		kept := name.Node().Pos() < from
		for w := range p.kept {
			kept = kept || w.expression.Contains(name)
		}
		if !kept {
			names = append(names, name)
		}
	}
	return names
}
