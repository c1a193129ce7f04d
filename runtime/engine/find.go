package engine

import (
	"reflect"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

// A finding is the outcome of a search.
type finding struct {
	// search is nil for a finding that comes from a precedent or from OCR.
	search  *search
	doc     string
	page    strategies.Page
	print   *sidecar.Print
	options []option
	// unproven says why a heal needs review whatever its score.
	unproven string
	method   sidecar.Method
	round    int
	// picture delivers a screenshot of the best option, once one is being taken.
	picture chan *sidecar.Shot
	// followed is set when an earlier heal decided the route, and approved when an earlier review did.
	followed, approved bool
	// chosen and save are set by a person in assist mode.
	chosen, save bool
}

// An option is a candidate, with the spellings that were seen to reach it.
type option struct {
	sidecar.Candidate
	// chains are whole locators without masks, best first.
	chains []locator.Chain
	spelt  bool
	// concealed is set when the original cannot see the element only because it is hidden from assistive technology.
	concealed bool
}

func (s *search) finding(candidates []strategies.Candidate) *finding {
	f := &finding{search: s, doc: s.doc, page: s.masked.Page, print: s.print, method: sidecar.ByDOM, round: s.round}
	for _, candidate := range candidates {
		f.options = append(f.options, option{Candidate: sidecar.Candidate{Candidate: candidate}})
	}
	if s.print == nil {
		f.unproven = "there is no baseline"
	}
	return f
}

// best is the first option, or the zero one.
func (f *finding) best() option {
	if f == nil || len(f.options) == 0 {
		return option{}
	}
	return f.options[0]
}

// Under faintScore, a candidate shares little more than the page with the element.
const faintScore = 10

// stored returns the candidates as they are written down. Faint ones are noise, unless a rule had to turn them down.
func (f *finding) stored() (candidates []sidecar.Candidate) {
	for i, o := range f.options {
		if i == 0 || o.Score >= faintScore || len(o.Fixes) > 0 || o.Doubt == strategies.DoubtOther || o.Doubt == strategies.DoubtMeaning {
			o.Element.Tidy()
			candidates = append(candidates, o.Candidate)
		}
	}
	return candidates
}

// sure reports whether the finding is good enough to act on.
func (a *attempt) sure(f *finding) bool {
	return f.best().Score >= a.config.HealScore && len(f.best().chains) > 0
}

// find searches the page as it is now.
func (a *attempt) find() (*finding, error) {
	frames, _ := respell.SplitFrames(a.Chain)
	score := 100
	if !a.probe.Document(frames).Exists() {
		frame, ok := a.frameAttempt()
		if !ok {
			return nil, errNoFrame
		}
		if frame.lookAgain(); frame.look.Count > 1 {
			frame.failure = severalMatches
		}
		f, err := frame.find()
		if err != nil || f.print == nil || !a.sure(f) {
			return nil, errNoFrame
		}
		// A selector keeps the frame locator's own method.
		chains := f.best().chains
		at := max(0, slices.IndexFunc(chains, func(chain locator.Chain) bool { return chain[len(chain)-1].Method == "Locator" }))
		_, enter := respell.FrameOwner(frames)
		frames, score = enter(chains[at]), f.best().Score
	}
	s, err := a.newSearchIn(frames)
	if err != nil {
		return nil, err
	}
	f := s.rank()
	for i := range f.options {
		f.options[i].Score = min(f.options[i].Score, score)
	}
	return f, nil
}

// rank returns the candidates, with spellings for the first if it is sure.
func (s *search) rank() *finding {
	eligible := s.scope()
	f := s.finding(s.match(eligible))
	picks := len(respell.WithoutPick(s.inner)) < len(s.inner)
	if s.print != nil && (s.kind.list || picks && f.best().Doubt == strategies.DoubtAmbiguous) {
		f = s.rankAsSet(f, eligible)
	}
	if s.print != nil && !s.kind.list && f.best().Score < s.config.HealScore {
		f = s.rankInOtherStates(f, eligible)
	}
	s.applyLessons(f, eligible)
	if f.best().Score >= s.config.HealScore {
		s.spell(&f.options[0])
		if chains := f.best().chains; len(chains) > 0 && len(f.best().Fixes) == 0 {
			f.unproven = "every locator for it would hold a typed value"
		} else if len(chains) > 0 && respell.Brittle(chains[0]) != "" && respell.Brittle(s.Chain) == "" {
			f.unproven = "the new locator is more brittle than the old one"
		}
	}
	return f
}

// rankInOtherStates tries the prints that this locator made of the same element at other moments,
// as a call may meet it a little earlier or later than it did in the green run.
func (s *search) rankInOtherStates(plain *finding, eligible func(strategies.Element) bool) *finding {
	own := s.print
	for i := range s.site.past.Prints {
		if s.print = &s.site.past.Prints[i]; s.print == own || own.Element.ID == "" || !samePlace(own.Element, s.print.Element) ||
			own.Element.Record != s.print.Element.Record || !reflect.DeepEqual(own.Page, s.print.Page) || s.kind.acts {
			continue
		}
		if f := s.finding(s.match(eligible)); f.best().Score >= s.config.HealScore && f.best().Element.Ref == plain.best().Element.Ref {
			return f
		}
	}
	s.print = own
	return plain
}

// complete spells the options that a person may want to choose from.
func (f *finding) complete(least int) {
	for i := range f.options {
		if f.search != nil && f.options[i].Score >= least {
			f.search.spell(&f.options[i])
		}
	}
	slices.SortStableFunc(f.options, func(a, b option) int { return b.Score - a.Score })
}
