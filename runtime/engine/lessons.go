package engine

import (
	"slices"
	"sync"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// An approval makes its element sure, and counts for less once that has changed again.
const (
	approvedScore = 99
	changedCost   = 5
)

// lessons are people's decisions on candidates. They are read when the first locator breaks.
type lessons struct {
	store     *sidecar.Store
	mu        sync.Mutex
	read      bool
	decisions []sidecar.Decision
	err       error
}

func (l *lessons) all() ([]sidecar.Decision, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.read {
		l.decisions, l.err = l.store.Decisions()
		l.read = true
	}
	return l.decisions, l.err
}

func (l *lessons) add(decisions ...sidecar.Decision) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.read = false
	return l.store.Decide(decisions...)
}

// decisions returns those on the call's locator and page. If they cannot be read, a rejection may be among them.
func (a *attempt) decisions(page strategies.Page) (own []sidecar.Decision, readable bool) {
	if !a.config.Learning {
		return nil, true
	}
	all, err := a.Test.archive.lessons.all()
	if err != nil && a.first("decisions") {
		a.fault(err)
	}
	for _, d := range all {
		if d.Locator == a.site.key && (d.Page == "" || d.Page == page.Path) {
			own = append(own, d)
		}
	}
	return own, err == nil
}

func (a *attempt) rejected(page strategies.Page, el strategies.Element) bool {
	decisions, readable := a.decisions(page)
	return !readable || slices.ContainsFunc(decisions, func(d sidecar.Decision) bool { return !d.Approved && strategies.Same(d.Element, el) })
}

// applyLessons drops what was rejected and puts first what was approved. No runner-up gains from a rejection.
func (s *search) applyLessons(f *finding, eligible func(strategies.Element) bool) {
	decisions, _ := s.decisions(f.page)
	for _, d := range decisions {
		if o, ok := s.approved(d, eligible); ok && (o.Score >= f.best().Score || o.Score >= s.config.HealScore) {
			f.options = slices.DeleteFunc(f.options, func(other option) bool { return other.Element.Ref == o.Element.Ref })
			for i := range f.options {
				f.options[i].doubt(s.config.HealScore, strategies.DoubtAmbiguous, "another candidate was approved in review")
			}
			f.options, f.unproven, f.approved = slices.Insert(f.options, 0, o), "", o.Score >= s.config.HealScore
		}
	}
	f.options = slices.DeleteFunc(f.options, func(o option) bool { return s.rejected(f.page, o.Element) })
}

// approved finds the element of an approval on today's page.
func (s *search) approved(d sidecar.Decision, eligible func(strategies.Element) bool) (o option, ok bool) {
	if !d.Approved || s.print != nil && d.Page == "" && !strategies.SamePage(s.print.Page, s.masked.Page) {
		return o, false
	}
	var fixed locator.Chain
	var reached *strategies.Element
	if d.Fix != nil && d.Fix.Fits(s.Chain) {
		fixed = d.Fix.Apply(s.Chain)
		if refs := s.resolveWhole(fixed); len(refs) == 1 || len(refs) > 1 && s.kind.list {
			reached = s.element(refs[0])
		}
	}
	switch typedByHand := d.Element.Tag == ""; {
	case reached != nil && (typedByHand || strategies.Same(d.Element, *reached)):
		o.Candidate.Candidate = strategies.Candidate{Element: *reached, Score: approvedScore, Reasons: []string{"it was approved in review"}}
	case typedByHand:
		return o, false
	default:
		want := strategies.Fingerprint{Page: s.masked.Page, Element: d.Element}
		if s.print != nil {
			want.Page, want.LookAlikes = s.print.Page, s.print.LookAlikes
		}
		query := s.query
		query.Eligible = eligible
		o = s.finding(strategies.Match(want, s.masked, query)).best()
		o.Score -= changedCost
		o.Reasons = append([]string{"it was approved in review, and has changed since"}, o.Reasons...)
	}
	if reached != nil && reached.Ref == o.Element.Ref {
		s.addSpelling(&o, fixed)
	}
	return o, o.Score > 0
}
