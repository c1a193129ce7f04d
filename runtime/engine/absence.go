package engine

import (
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

// chooseForAbsence searches for no replacement. But a check on a locator that is known to be healed would pass on nothing.
func (a *attempt) chooseForAbsence() route {
	if a.look.Count > 0 {
		if !a.kind.absence && a.works() {
			a.meet()
		}
		if a.works() {
			return route{}
		}
	}
	if r, ok := a.follow(); ok {
		return r
	}
	if a.look.Count == 0 {
		a.noteIfStale()
	}
	return route{}
}

// follow carries a heal of this locator, or of a part of it, over to the call.
// It counts if it is from this test, or from another one on the same page.
func (a *attempt) follow() (route, bool) {
	if !a.mayChange() {
		return route{}, false
	}
	for _, p := range a.engine.precedents.all() {
		here := p.doc == a.look.Doc && p.test == a.Test || strategies.SamePage(p.page, a.look.Page) && p.page.Path == a.look.Page.Path
		if frames, _ := respell.SplitFrames(a.Chain); len(frames) > 0 && a.look.Doc == "" {
			here = p.test == a.Test // the frame itself may be what was healed
		}
		// Only an action's target may be reworded, and a check for presence must not gain from that.
		reworded := p.kind.acts && !a.kind.acts && !a.kind.absence && !a.site.provesAbsence() && respell.ByText(p.original)
		if !here || reworded || p.test != a.Test && (p.unproven != "" || !a.kind.absence && !a.site.provesAbsence()) || p.several != (a.look.Count > 1) {
			continue
		}
		if o := a.carry(p); len(o.chains) > 0 {
			f := &finding{doc: p.doc, page: a.look.Page, options: []option{o}, unproven: p.unproven, method: sidecar.ByDOM, followed: true}
			if !a.kind.absence && !a.site.provesAbsence() {
				f.unproven = "there is no baseline"
			}
			return route{chain: o.chains[0], heal: f}, true
		}
	}
	return route{}, false
}

// carry respells the call's locator after a precedent. Spellings that also see a hidden element come first.
func (a *attempt) carry(p precedent) option {
	o := option{Candidate: sidecar.Candidate{Candidate: p.option.Candidate.Candidate}, spelt: true}
	var chains []locator.Chain
	for _, mended := range p.option.chains {
		if chain, ok := respell.Carry(p.original, mended, a.Chain); ok {
			chains = append(chains, chain)
		}
	}
	// A name for one element would narrow a check that no element at all is there.
	renamed := slices.DeleteFunc(slices.Clone(chains), func(chain locator.Chain) bool { return !respell.Renamed(a.Chain, chain) })
	seeing := slices.DeleteFunc(slices.Clone(chains), func(chain locator.Chain) bool { return !respell.SeesHidden(chain) })
	if len(renamed)+len(seeing) > 0 {
		chains = slices.Concat(renamed, seeing)
	}
	for _, chain := range chains {
		a.addSpelling(&o, chain)
	}
	return o
}

// noteIfStale reports a check that passes because its locator is broken: the element that it used to
// find hidden is still there, or the locator has just failed elsewhere in the test.
func (a *attempt) noteIfStale() {
	var refused bool
	a.locked(func() { refused = a.site.refused })
	if refused {
		event := a.event(sidecar.Stale, nil)
		event.Reason = "the same locator found nothing where this test needed its element"
		a.side = &event
		return
	}
	if a.visit > 1 || len(a.site.pastSightings()) == 0 || !a.kind.absence {
		return
	}
	if f, err := a.find(); err == nil && a.sure(f) {
		event := a.event(sidecar.Stale, f)
		event.Cause, event.Reason = sidecar.SelectorDrift, "it matches nothing, while the recorded element is still on the page"
		a.side = &event
	}
}
