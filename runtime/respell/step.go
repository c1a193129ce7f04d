// Package respell reads what a locator means, and proposes new spellings that mean the same on a changed page.
// It is pure: the engine verifies every proposal in the live page.
package respell

import (
	"maps"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
)

// A condition is one thing that a locator asks of an element. GetBy links and options are read into the same
// tokens as selectors, so that each rule is written once.
type condition struct {
	selector.Token
	link int
	// inSelector is set when the token's offsets count. Otherwise it is the link's option, or with none its argument.
	inSelector bool
	option     string
}

// A step is all that a locator asks of one element: the target, or an element on the way to it.
type step struct {
	selector.Step
	link       int
	conditions []condition
	// forked is set when the step is one of a comma list's alternatives.
	forked bool
}

var getByTokens = map[string]selector.Token{
	"GetByRole":        {Kind: selector.Attribute, Name: "role", Op: "="},
	"GetByTestId":      {Kind: selector.Attribute, Name: testID, Op: "="},
	"GetByText":        {Kind: selector.Text, Name: "text", Op: "*="},
	"GetByLabel":       {Kind: selector.Text, Name: "label", Op: "*="},
	"GetByPlaceholder": {Kind: selector.Attribute, Name: "placeholder", Op: "*="},
	"GetByAltText":     {Kind: selector.Attribute, Name: "alt", Op: "*="},
	"GetByTitle":       {Kind: selector.Attribute, Name: "title", Op: "*="},
}

// testID stands for whichever attribute GetByTestId reads.
const testID = "(test id)"

// steps reads a chain that stays within one document.
func steps(chain locator.Chain) []step {
	var all []step
	narrow := func(c condition) {
		// After a comma list, a filter narrows every alternative.
		for i := len(all) - 1; i >= 0 && all[i].link == all[len(all)-1].link; i-- {
			if all[i].Part == all[len(all)-1].Part && endsBranch(all, i) {
				all[i].conditions = append(all[i].conditions, c)
			}
		}
	}
	for i, link := range chain {
		if text, ok := link.Selector(); ok {
			for _, s := range selectorSteps(text, i) {
				if s.Engine != "nth" && s.Engine != "visible" && s.Engine != "internal:has-text" {
					all = append(all, s)
					continue
				}
				for _, c := range s.conditions {
					narrow(c)
				}
			}
		} else if token, ok := getByTokens[link.Method]; ok && link.Arg != nil {
			all = append(all, step{link: i, conditions: []condition{valued(token, link, i, "")}})
		} else if link.Method == "Locator" || link.Method == "GetByRef" {
			all = append(all, step{link: i, conditions: []condition{{Token: selector.Token{Kind: selector.Pseudo}, link: i}}})
		} else if slices.Contains([]string{"First", "Last", "Nth"}, link.Method) {
			narrow(condition{Token: selector.Token{Kind: selector.Position, Name: "nth"}, link: i})
		}
		for _, name := range slices.Sorted(maps.Keys(link.Options)) {
			switch name {
			case "Exact", "IncludeHidden":
			case "Name":
				narrow(valued(selector.Token{Kind: selector.Text, Name: "name", Op: "*="}, link, i, name))
			case "HasText":
				narrow(valued(selector.Token{Kind: selector.Text, Name: "has-text", Op: "*="}, link, i, name))
			default:
				narrow(condition{Token: selector.Token{Kind: selector.Pseudo, Name: name, Value: link.Options[name].String()}, link: i, option: name})
			}
		}
	}
	return all
}

func endsBranch(all []step, i int) bool {
	return i == len(all)-1 || all[i+1].Branch != all[i].Branch
}

func valued(token selector.Token, link locator.Link, index int, option string) condition {
	value := link.Options[option]
	if option == "" {
		value = *link.Arg
	}
	token.Value = value.Text
	if value.Kind == locator.KindPattern {
		token.Op = selector.Pattern
	} else if link.Options["Exact"].Flag {
		token.Op = "="
	}
	token.IgnoreCase = token.Op == "*="
	return condition{Token: token, link: index, option: option}
}

func selectorSteps(text string, link int) []step {
	parsed, err := selector.Parse(text)
	if err != nil {
		// An engine of the suite's own: a condition that can only be kept.
		return []step{{link: link, conditions: []condition{{Token: selector.Token{Kind: selector.Pseudo}, link: link}}}}
	}
	found := make([]step, len(parsed.Steps()))
	for i, s := range parsed.Steps() {
		forked := slices.ContainsFunc(parsed.Steps(), func(other selector.Step) bool { return other.Part == s.Part && other.Branch > 0 })
		found[i] = step{Step: s, link: link, forked: forked}
	}
	for _, token := range parsed.Tokens() {
		// What is nested counts as part of the :has or :not that holds it.
		if !token.Nested || token.XPath {
			found[token.Step].conditions = append(found[token.Step].conditions, condition{Token: token, link: link, inSelector: true})
		}
	}
	return found
}

func (s step) has(test func(condition) bool) bool { return slices.ContainsFunc(s.conditions, test) }

// worded reports whether the condition finds its element by what a person reads.
func (c condition) worded() bool {
	return c.Kind == selector.Text || c.Kind == selector.Attribute && slices.Contains([]string{"aria-label", "placeholder", "alt", "title"}, c.Name)
}

// naming reports whether the condition is an id, a class or an attribute that does not hold words.
func (c condition) naming() bool {
	return !c.Negated && !c.Nested && !c.worded() && (c.Kind == selector.ID || c.Kind == selector.Class || c.Kind == selector.Attribute)
}

func (c condition) positional() bool { return c.Kind == selector.Position }

// picks reports whether the condition chooses one of several matches, as First does.
func (c condition) picks() bool { return c.positional() && c.Name == "nth" }

// An edit gives a condition a new value, or, in a selector, a whole new atom.
type edit struct {
	condition
	value string
	whole bool
}

func applyEdits(chain locator.Chain, edits []edit) locator.Chain {
	chain = slices.Clone(chain)
	edits = slices.SortedFunc(slices.Values(edits), func(a, b edit) int { return b.Start - a.Start })
	for _, e := range edits {
		link := &chain[e.link]
		value := locator.Text(e.value)
		switch {
		case e.inSelector:
			value.Text = e.splice(link.Arg.Text)
			link.Arg = &value
		case e.option != "":
			*link = link.With(e.option, value)
		default:
			link.Arg = &value
		}
	}
	return chain
}

func (e edit) splice(text string) string {
	if e.whole {
		return text[:e.Start] + e.value + text[e.End:]
	}
	written := e.value
	quote := text[max(e.ValueStart-1, 0):e.ValueStart]
	switch {
	case quote == `"` || quote == `'`:
		written = strings.NewReplacer(`\`, `\\`, quote, `\`+quote).Replace(written)
	case e.Kind == selector.Attribute && selector.Ident(written) != written:
		written = selector.String(written)
	case quote == "#" || quote == ".":
		written = selector.Ident(written)
	}
	return text[:e.ValueStart] + written + text[e.ValueEnd:]
}
