package selector

import (
	"fmt"
	"slices"
	"strings"
)

// A Flaw is a way in which a selector breaks although its element stays.
type Flaw int

// The flaws.
const (
	// XPathLayout is XPath that spells out the way from the root, or counts siblings.
	XPathLayout Flaw = iota + 1
	// CSSLayout is a CSS chain that is long, or counts siblings.
	CSSLayout
	GeneratedID
	HashedClass
	UtilityClass
)

const (
	// longChain is the first length that scoping (page area, list, record, control) does not explain.
	longChain = 5
	// wrapperRun is the number of unnamed divs and spans that makes a chain a map of the markup.
	wrapperRun = 3
)

// Brittle says why a selector is likely to break while its element stays. One that does not parse is not brittle, but broken.
func Brittle(s string) (reason string, brittle bool) {
	parsed, err := Parse(s)
	if err != nil {
		return "", false
	}
	for flaw := XPathLayout; flaw <= UtilityClass; flaw++ {
		if reason, found := parsed.Has(flaw); found {
			return reason, true
		}
	}
	return "", false
}

// Has looks for one flaw. The reason reads on from "the selector".
func (s *Selector) Has(flaw Flaw) (reason string, found bool) {
	switch flaw {
	case XPathLayout:
		reason = s.xpathLayout()
	case CSSLayout:
		reason = s.cssLayout()
	case GeneratedID:
		reason = s.firstName(Token.IDs, Generated, "depends on the generated id %q")
	case HashedClass:
		reason = s.firstName(Token.Classes, Generated, "depends on the hashed class %q")
	case UtilityClass:
		reason = s.firstName(Token.Classes, Utility, "depends on the styling class %q")
	}
	return reason, reason != ""
}

// IDs returns the whole id that a token asks for, if it does, in any of its spellings.
func (t Token) IDs() []string {
	if t.Kind == ID || (t.Kind == Attribute && t.Name == "id" && t.Op == "=") {
		return []string{t.Value}
	}
	return nil
}

// Classes returns the classes that a token asks for, in any of its spellings.
func (t Token) Classes() []string {
	switch {
	case t.Kind == Class:
		return []string{t.Value}
	case t.Kind == Attribute && t.Name == "class" && (t.Op == "=" || t.Op == "~=" || t.Op == "*="):
		return strings.Fields(t.Value)
	}
	return nil
}

func (s *Selector) firstName(names func(Token) []string, bad func(string) bool, format string) string {
	for _, t := range s.tokens {
		if i := slices.IndexFunc(names(t), bad); i >= 0 {
			return fmt.Sprintf(format, names(t)[i])
		}
	}
	return ""
}

func (s *Selector) xpathLayout() string {
	for _, t := range s.tokens {
		if t.XPath && t.Kind == Tag && !t.Nested && t.Value == "html" && t.Step+1 < len(s.steps) && s.steps[t.Step+1].Combinator == "/" {
			return "spells out the path from the root of the page"
		}
	}
	for _, t := range s.tokens {
		if t.XPath && t.Kind == Position && !s.countsColumn(t) && !s.takesNearest(t) {
			return fmt.Sprintf("picks an element by its position [%s]", s.source[t.Start:t.End])
		}
	}
	return ""
}

func (s *Selector) cssLayout() string {
	for first := 0; first < len(s.steps); {
		end := first + 1
		for end < len(s.steps) && s.steps[end].Part == s.steps[first].Part && s.steps[end].Branch == s.steps[first].Branch {
			end++
		}
		if s.steps[first].Engine == "css" {
			if reason := s.chainLayout(first, end); reason != "" {
				return reason
			}
		}
		first = end
	}
	return ""
}

// chainLayout judges the steps [first, end) of one CSS branch.
func (s *Selector) chainLayout(first, end int) string {
	wrappers := 0
	for step := first; step < end; step++ {
		tokens := s.tokensOf(step)
		for _, t := range tokens {
			// A lone li:nth-child(2) says no more than Nth(1) does.
			if t.Kind == Position && nthPseudos[t.Name] && end-first > 1 && !s.countsColumn(t) {
				return fmt.Sprintf("picks an element by its position %s", s.source[t.Start:t.End])
			}
		}
		if !slices.ContainsFunc(tokens, func(t Token) bool { return t.Kind != Position && !isTag(t, "div", "span") }) {
			wrappers++
		}
	}
	switch {
	case end-first >= longChain:
		return fmt.Sprintf("spells out %d levels of the page's layout", end-first)
	case wrappers >= wrapperRun:
		return fmt.Sprintf("steps through %d unnamed wrappers", wrappers)
	}
	return ""
}

// countsColumn reports whether a position picks a table's cell, which seldom has another name.
func (s *Selector) countsColumn(position Token) bool {
	return slices.ContainsFunc(s.tokensOf(position.Step), func(t Token) bool { return isTag(t, "td", "th") })
}

// takesNearest reports whether a position is the [1] of ancestor::form[1] and the like, which means "the nearest".
func (s *Selector) takesNearest(position Token) bool {
	return position.Value == "1" && slices.ContainsFunc(s.tokensOf(position.Step), func(t Token) bool { return t.Kind == Pseudo })
}

// tokensOf returns a step's own tokens. Tokens are in step order.
func (s *Selector) tokensOf(step int) []Token {
	byStep := func(t Token, step int) int { return t.Step - step }
	first, _ := slices.BinarySearchFunc(s.tokens, step, byStep)
	end, _ := slices.BinarySearchFunc(s.tokens, step+1, byStep)
	return slices.DeleteFunc(slices.Clone(s.tokens[first:end]), func(t Token) bool { return t.Nested })
}

func isTag(t Token, names ...string) bool { return t.Kind == Tag && slices.Contains(names, t.Value) }
