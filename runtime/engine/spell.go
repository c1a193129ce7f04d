package engine

import (
	"slices"
	"sync"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

// Of each group of proposals, so many are tried in the page, and so many kept.
const (
	mostTried = 12
	mostKept  = 2
)

func firstFew(chains []locator.Chain) []locator.Chain { return chains[:min(len(chains), mostTried)] }

// spell gives an option the new locators that reach it in the live page and mean what the original meant.
// With none, it cannot be healed, and its score says so.
func (s *search) spell(o *option) {
	if o.spelt {
		return
	}
	o.spelt = true
	input, ok := s.input(o.Element.Ref)
	if !ok {
		o.doubt(s.config.ReviewScore, strategies.DoubtUnlike, "it has left the page")
		return
	}
	o.concealed = respell.ByRole(s.inner) && (o.Element.Hidden || slices.ContainsFunc(append(input.Ancestors, input.Target), hiddenFromRoles))
	proposals, objection := respell.Propose(input)
	if objection != "" && len(o.chains) == 0 {
		o.doubt(s.config.ReviewScore, strategies.DoubtMeaning, s.Test.hide(objection))
		return
	}
	kept := make([][]locator.Chain, len(proposals))
	var groups sync.WaitGroup
	for i, group := range proposals {
		groups.Add(1)
		go func() {
			defer groups.Done()
			s.contain(func() { kept[i] = s.verified(group, o.Element.Ref) })
		}()
	}
	groups.Wait()
	for _, chain := range slices.Concat(kept...) {
		s.addSpelling(o, s.frames.Then(chain...))
	}
	switch {
	case len(o.chains) > 0:
	case respell.OnlyNames(s.inner):
		o.doubt(s.config.HealScore, strategies.DoubtAmbiguous, "no locator reaches only this element")
	default:
		o.doubt(s.config.ReviewScore, strategies.DoubtMeaning, "it is not in the state, record or place that the locator asks for")
	}
}

func hiddenFromRoles(node respell.Node) bool {
	_, inert := node.Attributes["inert"]
	return inert || node.Attributes["aria-hidden"] == "true"
}

// doubt holds the score under a threshold, and puts the reason first.
func (o *option) doubt(under int, doubt strategies.Doubt, reason string) {
	if o.Score >= under {
		o.Score, o.Doubt, o.Reasons = under-1, doubt, append([]string{reason}, o.Reasons...)
	}
}

// verified returns the first few spellings that reach the element and no other, or for a list its whole set.
func (s *search) verified(group []locator.Chain, ref int) (kept []locator.Chain) {
	tried := map[string]bool{}
	for _, chain := range group {
		if len(kept) == mostKept || len(tried) == mostTried {
			break
		}
		if tried[chain.String()] || s.accepts != nil && !s.accepts(chain) {
			continue
		}
		tried[chain.String()] = true
		refs := s.resolve(chain)
		switch {
		case s.kind.list && s.print != nil:
			// Two spellings of a set may differ in their other members.
			if slices.Contains(refs, ref) && s.alike(refs, ref) {
				return []locator.Chain{chain}
			}
		case len(refs) == 1 && refs[0] == ref:
			kept = append(kept, chain)
		}
	}
	return kept
}

// addSpelling adds a whole locator. It becomes a fix too, unless that would write a typed value or a secret into the source.
func (a *attempt) addSpelling(o *option, chain locator.Chain) {
	if chain.String() == a.Chain.String() || slices.ContainsFunc(o.chains, func(other locator.Chain) bool { return other.String() == chain.String() }) {
		return
	}
	o.chains = append(o.chains, chain)
	stored := chain.MapText(a.Test.hide)
	fix := locator.Between(a.stored, stored)
	for i := range fix.Links {
		fix.Links[i].Stack = nil
	}
	allowed := locator.Masks.FindAllString(a.stored[fix.From:fix.To].String(), -1)
	if masks := locator.Masks.FindAllString(fix.Links.String(), -1); len(masks) == 0 || slices.Equal(masks, allowed) {
		o.Fixes = append(o.Fixes, fix)
	}
}

// input describes an element and its ancestors to package respell.
func (s *search) input(ref int) (respell.Input, bool) {
	lineage, err := s.document.Lineage(ref)
	if err != nil || s.element(ref) == nil {
		return respell.Input{}, false
	}
	nodes := make([]respell.Node, len(lineage))
	for i, node := range lineage {
		nodes[i] = respell.Node{Element: strategies.Element{Tag: node.Tag}, Attributes: node.Attributes}
		if at, ok := s.index[node.Ref]; ok {
			nodes[i].Element = s.raw.Elements[at]
		}
	}
	input := respell.Input{
		Chain: s.inner, Target: nodes[0], Ancestors: nodes[1:], Expected: expectedAttribute(s.Call),
		Check: !s.kind.acts && s.Method != frameMethod, ReadsText: s.kind.readsText, List: s.kind.list, Transient: s.transient,
		TestIDAttribute: s.probe.TestIDAttribute, NativeTestID: s.probe.TestIDAttribute == s.Page.tab.TestIDAttribute(),
	}
	if s.print != nil {
		input.Recorded, input.Anchors = &s.print.Element, s.print.Anchors
	}
	return input, true
}
