package engine

import (
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

// harden offers sturdier spellings of a brittle locator that works.
func (a *attempt) harden() {
	if !a.config.Harden || a.side != nil || a.kind.list || a.look.Count != 1 || a.visit > maxSightings {
		return
	}
	reason := respell.Brittle(a.Chain)
	if reason == "" {
		return
	}
	s, err := a.newSearch()
	if err != nil || s.element(a.look.Ref) == nil {
		return
	}
	el := *s.element(a.look.Ref)
	s.print = &sidecar.Print{Fingerprint: strategies.Fingerprint{Page: s.masked.Page, Element: el}}
	s.accepts = func(chain locator.Chain) bool { return respell.Brittle(chain) == "" }
	f := s.finding([]strategies.Candidate{{Element: el, Score: 100, Reasons: []string{reason}}})
	s.spell(&f.options[0])
	if !slices.ContainsFunc(f.options, func(o option) bool { return len(o.Fixes) > 0 }) {
		return
	}
	event := a.event(sidecar.Brittle, f)
	event.Reason = reason
	a.emitOnce(event)
}
