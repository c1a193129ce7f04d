package engine

import (
	"slices"
	"sync"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

const maxPrecedents = 500

// A precedent is a heal that was made before.
type precedent struct {
	test     *Test
	original locator.Chain
	key      string
	kind     kind
	several  bool
	doc      string
	page     strategies.Page
	// recorded is nil with no baseline.
	recorded *strategies.Element
	option   option
	unproven string
}

// precedents holds the process's latest heals, newest first. The slice is replaced, never changed.
type precedents struct {
	mu    sync.Mutex
	heals []precedent
}

func (p *precedents) all() []precedent {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.heals
}

// replace drops some heals and adds others.
func (p *precedents) replace(drop func(precedent) bool, add ...precedent) {
	p.mu.Lock()
	defer p.mu.Unlock()
	heals := slices.Concat(add, slices.DeleteFunc(slices.Clone(p.heals), drop))
	p.heals = heals[:min(len(heals), maxPrecedents)]
}

func (a *attempt) remember(f *finding) {
	if len(f.best().chains) == 0 {
		return
	}
	p := precedent{
		test: a.Test, original: a.Chain, key: a.Chain.String(), kind: a.kind, several: a.failure == severalMatches,
		doc: f.doc, page: f.page, option: f.best(), unproven: f.unproven,
	}
	if f.print != nil {
		p.recorded = &f.print.Element
	}
	a.engine.precedents.replace(func(old precedent) bool {
		return old.key == p.key && old.kind == p.kind && old.test == p.test && old.recorded == p.recorded
	}, p)
}

// repeat heals at once as this run has healed before.
func (a *attempt) repeat() (route, bool) {
	if !a.mayChange() || !a.config.takes("find-again") {
		return route{}, false
	}
	key := a.Chain.String()
	for _, p := range a.engine.precedents.all() {
		// What an action or a plain check may be healed to, a stricter call may not.
		allowed := p.kind.list == a.kind.list && (!p.kind.acts || a.kind.acts) && (p.kind.readsText || !a.kind.readsText) &&
			(p.kind.need == a.kind.need || p.kind.need == strategies.NeedAny) && expectedAttribute(a.Call) == ""
		if p.key != key || !allowed || p.several != (a.failure == severalMatches) {
			continue
		}
		if f := a.reuse(p); f != nil {
			// The first heal saw it hold still, and Playwright checks that again. With no time to wait, the gate takes one sample.
			a.closing = a.started
			passed := a.passGate(f, 1)
			a.closing = a.deadline
			if passed {
				return a.heal(f), true
			}
		}
	}
	return route{}, false
}

// reuse returns a finding if the precedent had this call's fingerprint, and its locator still reaches the element that it did.
func (a *attempt) reuse(p precedent) *finding {
	look, err := a.lookAt(p.option.chains[0], false)
	if err != nil || look.Count == 0 || look.Count > 1 && !a.kind.list || !strategies.SamePage(p.page, look.Page) {
		return nil
	}
	print := a.printFor(look.Page)
	switch {
	case print == nil && (p.recorded != nil || p.test != a.Test || !a.kind.waits || a.setsOwnTimeout()),
		print != nil && (p.recorded == nil || !strategies.Same(*p.recorded, print.Element) || !strategies.SamePage(print.Page, look.Page)),
		!a.kind.list && !strategies.Same(p.option.Element, look.Element),
		a.rejected(look.Page, p.option.Element):
		return nil
	}
	o := option{Candidate: sidecar.Candidate{Candidate: p.option.Candidate.Candidate}, spelt: true}
	o.Element.Ref = look.Ref
	for i, chain := range p.option.chains {
		// In another document the other spellings are unproven, unless it is the page that they were proven on.
		if i == 0 || look.Doc == p.doc || slices.Equal(look.Page.Headings, p.page.Headings) {
			a.addSpelling(&o, chain)
		}
	}
	return &finding{doc: look.Doc, page: look.Page, print: print, options: []option{o}, unproven: p.unproven, method: sidecar.ByDOM}
}

// recallEarlierRuns makes a near miss sure if an earlier run healed this locator to that same element, and passed.
func (a *attempt) recallEarlierRuns(f *finding) {
	best := f.best()
	if !a.config.Learning || best.Score < a.config.ReviewScore || best.Doubt != strategies.DoubtUnlike && best.Doubt != strategies.DoubtAmbiguous {
		return
	}
	runs, err := a.Test.archive.earlier()
	a.fault(err)
	for _, run := range slices.Backward(runs) {
		for _, event := range run.Events {
			if event.Outcome != sidecar.Healed || event.Call != a.Method || !event.Proven(a.config.HealScore) || event.Locator.String() != a.site.key {
				continue
			}
			earlier := a.reuse(precedent{
				page: f.page, recorded: event.Recorded, option: option{Candidate: event.Best(), chains: []locator.Chain{event.Replacement()}},
			})
			if earlier != nil && earlier.best().Element.Ref == best.Element.Ref && !twinned(f) {
				f.options[0] = earlier.best()
				f.options[0].Reasons = append([]string{"an earlier run healed to it and passed"}, earlier.best().Reasons...)
				return
			}
		}
	}
}

// twinned reports whether the runner-up cannot be told from the best.
func twinned(f *finding) bool {
	return len(f.options) > 1 && strategies.Same(f.options[0].Element, f.options[1].Element)
}
