package respell

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/selector"
	"github.com/healfix/healfix/strategies"
)

var (
	stateAttribute = regexp.MustCompile(`^(?:aria-(?:busy|checked|current|disabled|expanded|hidden|invalid|level|pressed|selected|sort|valuenow)|` +
		`checked|disabled|hidden|open|readonly|required|selected|value|data-(?:.*-)?(?:state|status))$`)
	digits = regexp.MustCompile(`\d+`)
)

// state reports whether the condition is something that tests check, on any page.
func (c condition) state() bool {
	switch {
	case c.Negated || c.Nested || c.Kind == selector.Pseudo:
		return true
	case len(c.Classes()) > 0:
		return slices.ContainsFunc(c.Classes(), strategies.StateWord)
	case c.Kind == selector.Attribute && strings.HasPrefix(c.Name, "data-") && !namesForTests(c.Name):
		return stateAttribute.MatchString(c.Name) || strategies.StateWord(c.Value) || strategies.StateWord(strings.TrimPrefix(c.Name, "data-"))
	case c.Kind == selector.Attribute:
		return stateAttribute.MatchString(c.Name) || c.Name == "role" && c.Value == "alert"
	}
	return false
}

func namesForTests(attribute string) bool {
	return attribute == testID || strings.HasPrefix(attribute, "data-test") || slices.Contains([]string{"data-cy", "data-qa", "data-e2e"}, attribute)
}

// objection says why a condition that the element no longer meets is a change of meaning, and not of spelling.
func (in Input) objection(c condition, s step, now Node, was *strategies.Element) string {
	lost := fmt.Sprintf("it no longer has %s, which ", c.describe())
	switch {
	case c.state():
		return lost + "is state"
	case c.worded() && in.Check:
		return lost + "the check looks for"
	case c.Kind == selector.Class && in.Transient != nil && in.Transient(c.Value):
		return lost + "comes and goes in this test"
	case c.Kind == selector.Class && in.Check && modifier(c, s, now, was):
		return lost + "may be the state that the check looks for"
	case c.Kind == selector.Attribute && in.Check && carriesData(c, now, in.TestIDAttribute):
		return lost + "may be the value that the check looks for"
	case len(c.IDs()) > 0 && renumbered(c.IDs()[0], now.ID), c.Kind == selector.Attribute && renumbered(c.Value, now.wording(c)):
		return lost + "numbers another record"
	}
	return ""
}

// modifier reports whether a lost class looks like a state that no word list knows: it went with nothing in its
// place, or it narrowed another class that is still there (.order.paid, .badge-paid beside .badge) and has no heir.
func modifier(c condition, s step, now Node, was *strategies.Element) bool {
	if was == nil || selector.Generated(c.Value) || selector.Utility(c.Value) {
		return false
	}
	gained := gainedClasses(now, was)
	kept := slices.DeleteFunc(slices.Clone(was.Classes), func(class string) bool { return !slices.Contains(now.Classes, class) })
	if len(gained) == 0 {
		return now.Tag == was.Tag && now.ID == was.ID && now.TestID == was.TestID
	}
	if slices.ContainsFunc(gained, func(class string) bool { return strategies.Opposite(c.Value, class) }) {
		return true
	}
	words := strategies.Tokens(c.Value)
	if len(words) == 0 || slices.ContainsFunc(gained, func(class string) bool { return slices.Contains(strategies.Tokens(class), words[len(words)-1]) }) {
		return false
	}
	return s.has(func(other condition) bool { return other.Kind == selector.Class && now.meets(other) }) ||
		slices.ContainsFunc(gained, strategies.StateWord) ||
		slices.ContainsFunc(kept, func(base string) bool { return strings.HasPrefix(c.Value, base+"-") })
}

func gainedClasses(now Node, was *strategies.Element) []string {
	return slices.DeleteFunc(slices.Clone(now.Classes), func(class string) bool { return was != nil && slices.Contains(was.Classes, class) })
}

// carriesData reports whether the attribute is still there with another value, and is not a mere name.
func carriesData(c condition, now Node, testIDAttribute string) bool {
	_, present, _ := now.attribute(c.Name)
	return present && c.Name != testIDAttribute && !namesForTests(c.Name) && !slices.Contains([]string{"id", "class", "name", "for", "role"}, c.Name)
}

func renumbered(old, now string) bool {
	before, after := digits.FindAllString(old, -1), digits.FindAllString(now, -1)
	return len(before) > 0 && len(after) > 0 && !slices.Equal(before, after) && !selector.Generated(old) && !selector.Generated(now)
}

// meaningful reports whether a step says which record or which state, so that no replacement may drop it.
func (in Input) meaningful(s step) bool {
	return s.has(func(c condition) bool {
		return c.state() || c.worded() || c.picks() || c.positional() && in.ordered()
	})
}

// ordered reports whether a position in the selector may be what the test checks, as in the first row after a sort.
func (in Input) ordered() bool { return in.Check && in.listed() }

func (in Input) listed() bool { return in.Recorded != nil && (in.Recorded.Item || in.Recorded.Listed) }

func (c condition) describe() string {
	switch c.Kind {
	case selector.Class:
		return "." + c.Value
	case selector.ID:
		return "#" + c.Value
	}
	if c.Op == "" {
		return "[" + c.Name + "]"
	}
	return fmt.Sprintf("%s %q", cmp.Or(c.Name, "tag"), c.Value)
}
