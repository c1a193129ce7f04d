package engine

import (
	"fmt"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

// mayHaveDrifted is false where the last look can only have met the recorded element, changed.
func (a *attempt) mayHaveDrifted(print *sidecar.Print) bool {
	was, now := print.Element, a.look.Element
	if a.kind.list || was.ID != "" && was.ID == now.ID && was.Record == now.Record || !strategies.SamePage(print.Page, a.look.Page) {
		return false
	}
	_, inner := respell.SplitFrames(a.Chain)
	return was.Path != now.Path || a.look.Count > 1 || respell.Positional(inner)
}

// drifted reports whether the locator reaches another element while the recorded one is still on the page.
func (a *attempt) drifted(print *sidecar.Print) bool {
	if !a.mayHaveDrifted(print) {
		return false
	}
	// A polled check meets the same element again and again.
	state := fmt.Sprint("drift ", a.look.Doc, a.look.Ref, a.look.Element.Text)
	var searched bool
	a.locked(func() { searched, a.site.searched, a.side = a.site.searched == state, state, a.site.pending })
	if searched {
		return a.side != nil && a.side.Outcome == sidecar.Drifted
	}
	a.side = nil
	s, err := a.newSearch()
	if err != nil {
		return false
	}
	// Nothing is healed here, so the element's text may point it out.
	s.print, s.query.ReadsText, s.query.ByText = print, false, false
	f := s.finding(s.match(nil))
	best := f.best()
	if best.Score < a.config.HealScore || s.nested(best.Element.Ref, a.look.Ref) {
		return false
	}
	s.spell(&f.options[0])
	event := a.event(sidecar.Drifted, f)
	event.Cause = sidecar.SelectorDrift
	event.Reason = fmt.Sprintf("it reaches %s, while the recorded %s is still on the page", a.look.Element.Summary(), print.Element.Summary())
	a.side = &event
	return true
}
