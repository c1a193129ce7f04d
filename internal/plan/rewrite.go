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

// rewrite replaces a run of chained calls by others. The expressions of values that stay are kept as they are.
func (s *source) rewrite(old locator.Chain, links placement, wanted locator.Chain) (proposal, error) {
	if err := chained(old, links); err != nil {
		return proposal{}, err
	}
	first, last := links[0][0].call, links[len(links)-1][0].call
	f, name := s.fileOf(first), child(child(first, edge.CallExpr_Fun), edge.SelectorExpr_Sel)
	from, to := name.Node().Pos(), last.Node().End()
	if reason := s.banned(f); reason != "" {
		return proposal{}, refusal(reason)
	}
	if f.commentsWithin(from, to) {
		return proposal{}, errors.New("a comment stands within the call")
	}
	p := &printer{source: s, file: f, at: from, spare: map[string][]*written{}, kept: map[*written]bool{}}
	for i, link := range old {
		values := valuesOf(link)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			key := valueKey(link, name, values[name])
			p.spare[key] = append(p.spare[key], links[i][0].values[name])
		}
	}
	receiver, _ := method(first)
	text, result, err := p.print(receiver, wanted)
	if err != nil {
		return proposal{}, err
	}
	if pwtypes.Name(result) != pwtypes.Name(s.typeOf(last)) {
		return proposal{}, fmt.Errorf("the code needs a %s here", pwtypes.Name(s.typeOf(last)))
	}
	at := f.place(from, to)
	c := &change{edit: f.edit(at.Start, at.End, text), at: at, library: p.library}
	way := proposal{changes: []*change{c}}
	for _, spots := range links {
		c.slots = append(c.slots, spots[0].call)
		for _, name := range slices.Sorted(maps.Keys(spots[0].values)) {
			if w := spots[0].values[name]; !p.kept[w] {
				if !s.settled(w.expression, true) {
					return proposal{}, fmt.Errorf("the fix would freeze the value of %s at %s", types.ExprString(w.expression.Node().(ast.Expr)), s.where(w.expression))
				}
				if !s.settled(w.expression, false) {
					way.cost = costOfDropping
				}
				c.slots = append(c.slots, w.footprint()...)
			}
		}
	}
	c.drops = p.dropped(last, from)
	return way, nil
}

// chained says why some links are not one run of plain calls.
func chained(old locator.Chain, links placement) error {
	for i, spots := range links {
		switch {
		case len(spots) == 0:
			return errUnplaced
		case len(spots) > 1:
			return errors.New("several calls on its line may have made it")
		case old[i].Inline:
			return errors.New("only a selector string fits there")
		case spots[0].indirect:
			return errors.New("only the strings of that call can change")
		case i > 0 && child(child(spots[0].call, edge.CallExpr_Fun), edge.SelectorExpr_X) != links[i-1][0].call:
			return errors.New("the calls that change are written apart")
		}
	}
	return nil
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
