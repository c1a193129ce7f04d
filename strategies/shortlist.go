package strategies

import (
	"cmp"
	"slices"
	"strings"
)

// shortlist returns the admitted elements that look most like old at a glance. Weighing every
// element of a large page in full would take too long.
func (s *scene) shortlist(old *profile, custom []Strategy, most int, admit func(*Element) bool) []int {
	type entry struct {
		index int
		score float64
	}
	g := newGlance(old)
	entries := make([]entry, 0, 2*most)
	trim := func() {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(b.score, a.score), a.index-b.index) })
		entries = entries[:min(len(entries), most)]
	}
	floor := -1.0
	for i := range s.Elements {
		e := &s.Elements[i]
		score := g.rate(e)
		for _, strategy := range custom {
			if likeness, _, ok := askCustom(strategy, old.Element, e); ok {
				score += 2 * customWeight * likeness
			}
		}
		if score <= floor || !admit(e) {
			continue
		}
		if entries = append(entries, entry{i, score}); len(entries) == cap(entries) {
			trim()
			floor = entries[most-1].score
		}
	}
	trim()
	indexes := make([]int, len(entries))
	for i, entry := range entries {
		indexes[i] = entry.index
	}
	return indexes
}

// A glance rates elements roughly, without allocating.
type glance struct {
	old          *profile
	words, hints []string
	firstCell    string
}

func newGlance(old *profile) glance {
	g := glance{old: old, words: longest(Tokens(old.wording.text), 3), hints: longest(slices.Clone(old.hints), 3)}
	g.firstCell, _, _ = strings.Cut(old.Record, cellSeparator)
	return g
}

func longest(words []string, most int) []string {
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	return words[:min(len(words), most)]
}

func (g glance) rate(e *Element) float64 {
	old := g.old
	kept := func(old, now string) float64 {
		if old == "" {
			return 0
		}
		return equal(old, now)
	}
	score := 4*max(kept(old.id, e.ID), kept(old.testID, e.TestID), kept(old.field, e.Field)) + 3*kept(old.Href, e.Href) + 3*kept(old.Src, e.Src) +
		2*kept(old.Record, e.Record) + kept(old.Path, e.Path) + kept(old.Near, e.Near) + kept(old.Heading, e.Heading)/2 +
		kept(old.Tag, e.Tag) + kept(old.Role, e.Role)/2 + kept(old.Placeholder, e.Placeholder) + kept(old.Icon, e.Icon)
	if g.firstCell != "" && strings.Contains(e.Record, g.firstCell) {
		score += 2
	}
	wording := cmp.Or(e.Name, e.Text, e.Caption)
	if old.valueOnly {
		wording = cmp.Or(e.Label, e.Caption, e.Placeholder)
	}
	for _, word := range g.words {
		if len(wording) <= 4*len(old.wording.text)+20 && containsFold(wording, word) {
			score += 3 / float64(len(g.words))
		}
	}
	if wording != "" && strings.EqualFold(wording, old.wording.text) {
		score += 2
	}
	for _, hint := range g.hints {
		if containsFold(e.ID, hint) || slices.ContainsFunc(e.Classes, func(class string) bool { return containsFold(class, hint) }) {
			score += 0.5
		}
	}
	if !old.Box.empty() && !e.Box.empty() {
		across, down := float64(old.Box.X-e.Box.X), float64(old.Box.Y-e.Box.Y)
		score += 2.5 / (1 + (across*across+down*down)/(150*150))
	}
	return score
}
