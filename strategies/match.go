package strategies

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

const (
	mostCandidates = 5
	// shortlisted elements are weighed in full, and the best few of them, the contenders, are judged.
	shortlisted = 80
	contenders  = 16
	// sure is the score from which a candidate is healed by default.
	sure = 90
	// Under hopeless, the order of scores says nothing.
	hopeless = 5
)

// A contender is a candidate while it is being judged.
type contender struct {
	*profile
	index    int
	evidence Evidence
	verdict  verdict
	// witnesses counts the look-alikes by which its company was rated.
	witnesses int
	// chance is the probability that this is the element, before the verdict's cap.
	chance float64
}

// A search is one call of Match.
type search struct {
	*scene
	*scale
	query      Query
	want       Fingerprint
	old        *profile
	companions []companion
	others     []*profile
	// pageVerdict is the same for all contenders, and is kept once it is known.
	pageVerdict *verdict
}

// Match ranks the elements of a page as the one that was recorded. It returns at most five, best first.
// A score is the chance in percent that the candidate is the element, held down where a rule
// of the contract speaks against it. Only the first candidate can reach 90.
func Match(want Fingerprint, now Snapshot, q Query) []Candidate {
	s := newSearch(want, now, q)
	field := s.gather()
	s.discountClaims(field)
	for _, c := range field {
		c.verdict = s.judge(c)
	}
	field = s.share(field)

	var candidates []Candidate
	for _, c := range field[:min(len(field), mostCandidates)] {
		candidates = append(candidates, s.present(c, len(candidates) == 0))
	}
	return candidates
}

func newSearch(want Fingerprint, now Snapshot, q Query) *search {
	s := &search{scene: newScene(now, q.ReadsText), query: q, want: want}
	s.scale = newScale(q, s.scene.rarity)
	s.old = s.words.profile(&want.Element, q.ReadsText)
	for i := range want.LookAlikes {
		s.companions = append(s.companions, s.findCompanion(s.words.profile(&want.LookAlikes[i], q.ReadsText)))
	}
	for i := range q.Others {
		s.others = append(s.others, s.words.profile(&q.Others[i], q.ReadsText))
	}
	return s
}

// gather weighs the shortlist and returns the best of it.
func (s *search) gather() []*contender {
	custom := slices.DeleteFunc(slices.Clone(s.strategies), func(strategy Strategy) bool { return slices.Contains(builtIns, strategy) })
	// Playwright lets some calls go through a label, so what was recorded may not serve either.
	fitting := serves(s.old.Element, s.query.Need)
	admit := func(e *Element) bool {
		return (serves(e, s.query.Need) || !fitting && kindOf(e) == s.old.kind) && (s.query.Eligible == nil || s.query.Eligible(*e))
	}
	var field []*contender
	for _, i := range s.shortlist(s.old, custom, shortlisted, admit) {
		c := &contender{profile: s.profile(i), index: i}
		c.evidence = s.weigh(s.old, c.profile)
		if s.want.Sole && !s.old.valueOnly && s.old.wording.says(c.wording) && s.old.kind == c.kind && (s.byName || s.byText) {
			c.evidence.Clues[ClueSole] = 1
		}
		if s.byStructure {
			c.evidence.Clues[ClueCompany], c.witnesses = s.company(c)
			if s.strayed(c) {
				c.evidence.Clues[ClueStrayed] = -1
			}
		}
		if c.Hidden != s.old.Hidden || c.Box.offPage() && !s.old.Box.offPage() {
			c.evidence.Offset -= hiddenCost
		}
		field = append(field, c)
	}
	s.sortByOdds(field)
	return field[:min(len(field), contenders)]
}

// hiddenCost ranks an element below its twin when only the twin is shown as the recorded one was.
const hiddenCost = 0.5

func (s *search) odds(c *contender) float64 { return c.evidence.LogOdds(&s.weights) }

func (s *search) sortByOdds(field []*contender) {
	slices.SortStableFunc(field, func(a, b *contender) int { return cmp.Or(cmp.Compare(s.odds(b), s.odds(a)), a.index-b.index) })
}

// share keeps the best contender of each place, divides the chance between them and the element's
// being gone, and returns them by score.
func (s *search) share(field []*contender) []*contender {
	s.sortByOdds(field)
	// Within one place, the same sort of element with the same words goes first, and the wrong sort last.
	// No other objection is escaped by way of a wrapper.
	alike := func(c *contender) bool { return c.kind == s.old.kind && s.old.wording.says(c.wording) }
	slices.SortStableFunc(field, func(a, b *contender) int {
		return cmp.Or(compareBools(a.verdict.doubt == DoubtUnlike, b.verdict.doubt == DoubtUnlike), compareBools(alike(b), alike(a)))
	})
	var places []*contender
	for _, c := range field {
		if !slices.ContainsFunc(places, func(p *contender) bool { return s.nested(p.index, c.index) }) {
			places = append(places, c)
		}
	}
	for _, c := range places {
		total := 1 + math.Exp(-s.odds(c))
		var rival *contender
		for _, other := range places {
			if other != c && s.rivals(other, c) {
				total += math.Exp(s.odds(other) - s.odds(c) - s.edge(c, other))
				if rival == nil || s.odds(other) > s.odds(rival) {
					rival = other
				}
			}
		}
		c.chance = 1 / total
		if rival != nil && c.verdict.doubt == DoubtNone {
			c.verdict = s.ambiguity(c, rival)
		}
	}
	slices.SortStableFunc(places, func(a, b *contender) int { return cmp.Compare(b.score(), a.score()) })
	// Among the hopeless, a person wants to hear first of those of the same sort.
	if at := slices.IndexFunc(places, func(c *contender) bool { return c.score() < hopeless }); at >= 0 {
		slices.SortStableFunc(places[max(at, 1):], func(a, b *contender) int { return compareBools(b.Tag == s.old.Tag, a.Tag == s.old.Tag) })
	}
	return places
}

// edge is what a contender gains on a twin by a fact that it alone shares with the recorded element.
func (s *search) edge(c, twin *contender) float64 {
	if ours, theirs := s.old.leaning(c.profile, twin.profile); ours && !theirs && c.wording.key == twin.wording.key {
		return clearLead
	}
	return 0
}

// compareBools orders false before true.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// rivals reports whether other takes a part of the chance from c.
func (s *search) rivals(other, c *contender) bool {
	hiddenTwin := other.Hidden && !c.Hidden && !s.old.Hidden && s.identity(other.evidence) <= s.identity(c.evidence)+tie
	return other.verdict.doubt != DoubtOther && !hiddenTwin
}

// score is the chance in percent, squeezed under the verdict's cap so that the order survives.
func (c *contender) score() float64 {
	if c.verdict.doubt == DoubtNone {
		return 100 * c.chance
	}
	return c.chance * float64(c.verdict.limit)
}

func (s *search) present(c *contender, first bool) Candidate {
	candidate := Candidate{Element: *c.Element, Score: int(c.score()), Doubt: c.verdict.doubt, Shares: s.explain(s.old, c.profile), Evidence: c.evidence}
	if !first {
		candidate.Score = min(candidate.Score, sure-1)
	}
	switch {
	case candidate.Doubt != DoubtNone:
		candidate.Reasons = []string{c.verdict.reason}
	case candidate.Score < sure:
		candidate.Doubt, candidate.Reasons = DoubtUnlike, []string{"too little is the same"}
	}
	for _, share := range candidate.Shares {
		candidate.Reasons = append(candidate.Reasons, fmt.Sprintf("%s: %s", share.Strategy, share.Reason))
	}
	return candidate
}
