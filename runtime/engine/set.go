package engine

import (
	"slices"

	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

// rankAsSet heals a locator that stands for a set by renaming it in place. The set's members then do not compete
// with each other, but any other element still does. Neither an expected count nor an expected text has a say.
func (s *search) rankAsSet(plain *finding, eligible func(strategies.Element) bool) *finding {
	if f, ok := s.setAround(plain.best().Element.Ref, eligible); ok {
		return f
	}
	// A list's first item may have changed with its data. Its markup is then all there is to go by.
	if s.kind.list && !s.query.ReadsText && !s.query.ByText && !respell.Control(s.print.Element) {
		s.query.ReadsText = true
		defer func() { s.query.ReadsText = false }()
		if f, ok := s.setAround(s.finding(s.match(eligible)).best().Element.Ref, eligible); ok {
			return f
		}
	}
	if s.kind.list && len(plain.options) > 0 {
		plain.options[0].doubt(s.config.HealScore, strategies.DoubtReworded, "no renaming of the locator is sure to give the recorded set")
	}
	return plain
}

// setAround finds the set that holds the seed, and judges the member that the locator would then reach.
func (s *search) setAround(seed int, eligible func(strategies.Element) bool) (*finding, bool) {
	input, ok := s.input(seed)
	if !ok {
		return nil, false
	}
	input.List = true
	proposals, _ := respell.Propose(input)
	for _, chain := range firstFew(slices.Concat(proposals...)) {
		members := s.resolve(respell.WithoutPick(chain))
		if !slices.Contains(members, seed) || !s.alike(members, seed) {
			continue
		}
		// One item with other text may be a notice that the list is empty.
		if el := s.element(seed); len(members) == 1 && (el.Item || el.Role == "listitem") && lasting(el.Text) != lasting(s.print.Element.Text) {
			break
		}
		target := seed
		if picked := s.resolve(chain); len(picked) == 1 {
			target = picked[0]
		}
		inSet := refSet(members)
		f := s.finding(s.match(func(el strategies.Element) bool {
			return eligible(el) && !s.within(el.Ref, func(ref int) bool { return inSet[ref] && ref != target })
		}))
		return f, f.best().Element.Ref == target && f.best().Score >= s.config.HealScore
	}
	return nil, false
}

// alike reports whether a new set is of one sort, and takes in nothing that stood outside the old one.
func (s *search) alike(members []int, seed int) bool {
	return !slices.ContainsFunc(members, func(ref int) bool {
		el := s.element(ref)
		return el == nil || el.Tag != s.element(seed).Tag || s.kind.list && ref != seed &&
			slices.ContainsFunc(s.print.LookAlikes, func(outsider strategies.Element) bool {
				return strategies.Same(outsider, *el) && !strategies.Same(outsider, s.print.Element)
			})
	})
}
