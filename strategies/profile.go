package strategies

import (
	"cmp"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/selector"
)

// A profile is an element made ready for comparing.
type profile struct {
	*Element
	kind kind
	// name is what the element is called, text what it shows, and wording the first of them that it has.
	name, text, wording  phrase
	placeholder, heading phrase
	// id, testID and field are empty where a tool made them up.
	id, testID, field string
	// hints are the words of its ids, classes, data attributes and icon.
	hints []string
	// near holds the words on both sides.
	near  []string
	steps []string
	// valueOnly is set when the element's own text is an expected value, and was left out.
	valueOnly bool
}

// A lexicon remembers the words of ids and classes, which repeat across a page and are slow to judge.
type lexicon map[string][]string

func (l lexicon) words(name string) []string {
	words, known := l[name]
	if !known {
		if !selector.Utility(name) {
			words = slices.DeleteFunc(plainWords(Tokens(selector.Stem(name))), func(word string) bool { return len(word) < 2 && !isNumber(word) })
		}
		l[name] = words
	}
	return words
}

func (l lexicon) profile(e *Element, readsText bool) *profile {
	p := &profile{
		Element: e, kind: kindOf(e), valueOnly: readsText,
		placeholder: newPhrase(e.Placeholder), heading: newPhrase(e.Heading),
		id: stable(e.ID), testID: stable(e.TestID), field: stable(e.Field),
		near: Tokens(e.Near), steps: stepsOf(e.Path),
	}
	name := cmp.Or(e.Name, e.Label, e.Alt, e.Title, e.Placeholder)
	switch {
	case p.kind.holdsValue():
		if e.Label == "" {
			name = cmp.Or(name, e.Caption)
		}
		if !readsText {
			p.text = newPhrase(e.Text)
		}
	case readsText:
		name = cmp.Or(e.Label, e.Caption)
		if e.Text != "" && strings.Contains(name, e.Text) && e.Label != "" {
			name = e.Caption // the label repeats the value
		}
	default:
		p.text = newPhrase(e.Text)
		if e.Label == "" && e.Name == e.Title && !p.text.empty() {
			name = "" // a tooltip does not outrank what is shown
		}
	}
	p.name = newPhrase(name)
	p.wording = p.name
	if p.name.empty() {
		p.wording = p.text
	}
	l.addHints(p)
	return p
}

func (l lexicon) addHints(p *profile) {
	names := slices.Concat([]string{p.ID, p.TestID, p.Field}, p.Classes, strings.Fields(p.Icon))
	for name, value := range p.Data {
		if !p.valueOnly || figures(value) == "" && !strings.EqualFold(value, p.Text) {
			names = append(names, cmp.Or(value, strings.TrimPrefix(name, "data-")))
		}
	}
	for _, name := range names {
		if name != "" {
			p.hints = append(p.hints, l.words(name)...)
		}
	}
	slices.Sort(p.hints)
	p.hints = slices.Compact(p.hints)
}

func stable(name string) string {
	if name == "" || selector.Generated(name) {
		return ""
	}
	return name
}

// address is where the element leads or what it loads, in a form that ignores harmless differences.
func (e *Element) address() string {
	address := cmp.Or(e.Href, e.Src)
	if len(address) > 1 {
		address = strings.TrimSuffix(address, "/")
	}
	if rest, ok := strings.CutPrefix(address, "//www."); ok {
		return "//" + rest
	}
	return address
}
