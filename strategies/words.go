package strategies

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Words is what a locator itself says of its element.
type Words struct {
	Role, Name, Label, Placeholder, Text, Tag string
	// Attributes holds the values of ids, classes, names and test ids, as written.
	Attributes []string
}

// markupWords name a sort of element in ids and classes. They need not be found on it.
var markupWords = wordSet(`btn button input field txt text box textbox link lnk select dropdown checkbox chk radio form control
	js el elem id test testid qa cy data ui`)

// MatchWords ranks the elements of a page for a locator that has no baseline. Only a sole, unmistakable
// match reaches 90: for a field, one whose name is among the locator's words; for anything else, one
// that has all of those words and whose name has no others.
func MatchWords(w Words, now Snapshot, q Query) []Candidate {
	s := newScene(now, q.ReadsText)
	a := newAsk(w, s.words)
	if len(a.words) == 0 {
		return nil
	}
	type found struct {
		Candidate
		index int
	}
	var all []found
	sketch := Element{Tag: w.Tag, Role: w.Role, Name: strings.Join(slices.Concat(Tokens(a.phrase.text), a.words), " "), Classes: a.words}
	if q.ReadsText {
		sketch.Label = sketch.Name
	}
	admit := func(e *Element) bool { return serves(e, q.Need) && (q.Eligible == nil || q.Eligible(*e)) }
	for _, i := range s.shortlist(s.words.profile(&sketch, q.ReadsText), nil, 4*shortlisted, admit) {
		if c, ok := a.rate(s, i, q); ok {
			all = append(all, found{c, i})
		}
	}
	// Of an element and its wrapper, the control wins, and else the inner one.
	slices.SortStableFunc(all, func(a, b found) int {
		return cmp.Or(b.Score-a.Score, compareBools(kindOf(&b.Element).isControl(), kindOf(&a.Element).isControl()), b.index-a.index)
	})
	var places []found
	for _, f := range all {
		if len(places) < mostCandidates && !slices.ContainsFunc(places, func(p found) bool { return s.nested(p.index, f.index) }) {
			places = append(places, f)
		}
	}
	var candidates []Candidate
	for _, f := range places {
		candidates = append(candidates, f.Candidate)
	}
	if len(candidates) > 1 && candidates[1].Score >= sure {
		for i := range candidates {
			if c := &candidates[i]; c.Score >= sure {
				c.Score, c.Doubt = 75, DoubtAmbiguous
				c.Reasons = slices.Insert(c.Reasons, 0, "the locator's words fit several elements")
			}
		}
		slices.SortStableFunc(candidates, func(a, b Candidate) int { return b.Score - a.Score })
	}
	return candidates
}

// An ask is a locator's words made ready for comparing.
type ask struct {
	Words
	// phrase is the text that the locator looks for, if any.
	phrase phrase
	// words are the meaningful words of that text, or else of the attributes.
	words []string
	// states are those that the attributes ask for.
	states []string
}

func newAsk(w Words, words lexicon) ask {
	a := ask{Words: w, phrase: newPhrase(cmp.Or(w.Name, w.Label, w.Placeholder, w.Text))}
	a.words = a.phrase.words
	for _, attribute := range w.Attributes {
		if state := stateOf(attribute); state != "" {
			a.states = append(a.states, state)
		}
		if a.phrase.empty() {
			a.words = append(a.words, without(meaningful(words.words(attribute)), a.words)...)
		}
	}
	return a
}

func meaningful(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return markupWords[word] })
}

// rate scores one element, unless it shares no word with the locator.
func (a ask) rate(s *scene, i int, q Query) (Candidate, bool) {
	p := s.profile(i)
	strategy, fit, covered := a.fit(p, q.Need)
	if fit == 0 {
		return Candidate{}, false
	}
	reason := fmt.Sprintf("%s has %d of the locator's %d words", p, covered, len(a.words))
	c := Candidate{
		Element: *p.Element, Score: int(60 * fit), Doubt: DoubtUnlike, Reasons: []string{reason},
		Shares: []Share{{strategy, int(100 * fit), 1, reason}},
	}
	if fit == 1 {
		c.Score, c.Doubt = 92, DoubtNone
	} else if covered == len(a.words) {
		c.Score, c.Doubt = 75, DoubtReworded
	}
	if v := a.objection(s, i, q); v.doubt != DoubtNone {
		c.Score, c.Doubt, c.Reasons = min(c.Score, v.limit), v.doubt, []string{v.reason, reason}
	}
	return c, true
}

// fit is 1 for an unmistakable match, and else below the share of the locator's words that the element has.
func (a ask) fit(p *profile, need Need) (strategy string, fit float64, covered int) {
	covered = shared(a.words, slices.Concat(p.wording.words, p.text.words, p.placeholder.words, p.hints))
	partial := 0.9 * float64(covered) / float64(len(a.words))
	if !a.phrase.empty() {
		if a.phrase.says(p.wording) || a.phrase.says(p.text) || a.phrase.says(p.placeholder) {
			return "semantic", 1, len(a.words)
		}
		return "semantic", partial, covered
	}
	for _, own := range [][]string{
		p.wording.words, p.placeholder.words, plainWords(Tokens(p.testID)), plainWords(Tokens(p.id)), plainWords(Tokens(p.field)),
	} {
		own = meaningful(own)
		if len(own) == 0 {
			continue
		}
		spelt := strings.Join(own, "") == strings.Join(a.words, "")
		// A spare word in a locator for a field does little harm, unless it picks one of several such fields.
		spare := without(without(a.words, own), plainWords(Tokens(p.Heading+" "+strings.Join(p.Within, " "))))
		lenient := need != NeedAny && need != NeedClick && need != NeedCheck &&
			(len(spare) == 0 || len(spare) == 1 && !distinguishes(spare[0]) && (len(own) > 1 || !vagueNouns[own[0]]))
		if spelt || len(without(own, a.words)) == 0 && (covered == len(a.words) || lenient) {
			return "attribute", 1, max(covered, len(own))
		}
	}
	return "attribute", partial, covered
}

// qualifiers pick one of several fields of a sort.
var qualifiers = wordSet(`confirm confirmation repeat retype again verify second secondary other alternate backup recovery work home mobile`)

// vagueNouns name no field until another word says whose they are.
var vagueNouns = wordSet(`name number date code address id type key value`)

func distinguishes(word string) bool {
	return isNumber(word) || qualifiers[word] || senses[word] != nil
}

func (a ask) objection(s *scene, i int, q Query) verdict {
	p := s.profile(i)
	asked := kindOf(&Element{Tag: a.Tag, Role: a.Role})
	switch {
	case slices.ContainsFunc(q.Others, func(other Element) bool {
		return other.Ref != 0 && other.Ref == p.Ref || other.Ref == 0 && Same(other, *p.Element)
	}):
		return verdict{DoubtOther, limitOther, "the test knows it as another element"}
	case isPlaceholder(p.Element):
		return verdict{DoubtOther, limitOther, "it is a placeholder for content that has not come yet"}
	case (q.Need == NeedClick && asked == kindContent || asked == kindButton) && (!s.operable(i) || p.kind == kindField && asked == kindButton && a.Tag != "input"),
		asked != kindContent && asked != kindButton && asked != p.kind && (a.Tag != "input" || p.Tag != "input"):
		return verdict{DoubtUnlike, limitOther, fmt.Sprintf("%s is not the sort of element that the locator asks for", p)}
	case len(without(a.states, statesOf(p.Element))) > 0:
		return verdict{DoubtMeaning, limitMeaning, fmt.Sprintf("it is not in the state %q", strings.Join(a.states, " "))}
	case q.ByText && q.Need == NeedAny && !slices.Contains([]string{p.Text, p.Name, p.Label, p.Placeholder}, a.phrase.text):
		return verdict{DoubtMeaning, limitMeaning, "the check looks for an element by its text, and this one reads otherwise"}
	case opposed(a.words, p.wording.words) || p.wording.has(negations) != (phrase{words: a.words}).has(negations) && p.kind == kindButton:
		return verdict{DoubtMeaning, limitMeaning, fmt.Sprintf("%s says the opposite of the locator", p)}
	case p.Listed && p.kind == kindButton && a.phrase.empty() && slices.ContainsFunc(a.words, isNumber):
		return verdict{DoubtOther, limitOther, "nothing shows which record the locator means"}
	case p.Hidden:
		return verdict{DoubtUnlike, limitReview, "it is hidden"}
	}
	return verdict{}
}
