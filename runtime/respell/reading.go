package respell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
	"github.com/healfix/healfix/strategies"
)

// SplitFrames parts a chain into the links that lead into its last frame, and those within that frame.
func SplitFrames(chain locator.Chain) (frames, inner locator.Chain) {
	cut := 0
	for i, link := range chain {
		if link.Method == "FrameLocator" || link.Method == "ContentFrame" || i > 0 && i == cut && picksOne(link) {
			cut = i + 1
		}
		if link.Method == "Owner" {
			cut = 0
		}
	}
	return chain[:cut:cut], chain[cut:]
}

// FrameOwner returns the locator of the iframe that frame links lead into, and the way back from a new spelling of it.
func FrameOwner(frames locator.Chain) (owner locator.Chain, enter func(locator.Chain) locator.Chain) {
	last := len(frames) - 1
	for picksOne(frames[last]) {
		last--
	}
	if frames[last].Method == "ContentFrame" {
		return frames[:last].Then(frames[last+1:]...), func(owner locator.Chain) locator.Chain { return owner.Then(frames[last]) }
	}
	owner = slices.Clone(frames)
	owner[last].Method = "Locator"
	return owner, func(owner locator.Chain) locator.Chain {
		at := len(WithoutPick(owner)) - 1
		if _, plain := owner[at].Selector(); !plain || len(owner[at].Options) > 0 {
			return owner.Then(locator.Link{Method: "ContentFrame"})
		}
		entered := slices.Clone(owner)
		entered[at].Method = "FrameLocator"
		return entered
	}
}

func picksOne(link locator.Link) bool {
	return link.Method == "First" || link.Method == "Last" || link.Method == "Nth"
}

// WithoutPick drops a final First, Last or Nth.
func WithoutPick(chain locator.Chain) locator.Chain {
	if len(chain) > 1 && picksOne(chain[len(chain)-1]) {
		return chain[:len(chain)-1]
	}
	return chain
}

// ByText reports whether the locator finds its element by text, name, label or placeholder.
func ByText(chain locator.Chain) bool {
	all := steps(chain)
	for i, s := range all {
		if s.link == all[len(all)-1].link && endsBranch(all, i) && s.has(condition.worded) {
			return true
		}
	}
	return slices.ContainsFunc(chain, func(link locator.Link) bool { return combines(link) && ByText(link.Arg.Chain) })
}

func combines(link locator.Link) bool {
	return (link.Method == "Or" || link.Method == "And") && link.Arg != nil
}

// ByRole reports whether the locator passes over what is hidden from assistive technology.
func ByRole(chain locator.Chain) bool {
	return slices.ContainsFunc(steps(chain), func(s step) bool {
		return s.Engine == "role" || chain[s.link].Method == "GetByRole" && !chain[s.link].Options["IncludeHidden"].Flag
	})
}

// SeesHidden reports whether the locator would match its element while that is hidden, whatever its text then is.
func SeesHidden(chain locator.Chain) bool { return !ByRole(chain) && !ByText(chain) }

// Positional reports whether the locator counts its way to its element.
func Positional(chain locator.Chain) bool {
	return slices.ContainsFunc(steps(chain), func(s step) bool {
		return s.Combinator == "+" || s.Engine == "xpath" || s.has(condition.positional)
	})
}

// OnlyNames reports whether the locator asks for no state, no place in a list and no record.
func OnlyNames(chain locator.Chain) bool {
	all := steps(chain)
	for i, s := range all {
		if s.has(func(c condition) bool { return c.state() || c.picks() || c.worded() && i < len(all)-1 }) {
			return false
		}
	}
	return true
}

// AnchorNames returns the ids, classes and attribute values that the locator asks of its element's ancestors.
func AnchorNames(chain locator.Chain) []string {
	var names []string
	all := steps(chain)
	for _, s := range all[:max(len(all)-1, 0)] {
		for _, c := range s.conditions {
			if c.naming() && c.Value != "" {
				names = append(names, c.Value)
			}
		}
	}
	return names
}

// Brittle says why a locator is likely to break while its element stays, or is empty.
func Brittle(chain locator.Chain) string {
	for _, link := range chain {
		if text, ok := link.Selector(); ok {
			if reason, brittle := selector.Brittle(text); brittle {
				return reason
			}
		}
	}
	return ""
}

// Scopes returns the locator's beginnings that name an ancestor of its element, longest first.
// Unless classes is set, a beginning counts only if it has more than classes to go by.
func Scopes(chain locator.Chain, classes bool) []locator.Chain {
	all := steps(chain)
	if slices.ContainsFunc(chain, combines) {
		return nil
	}
	var scopes []locator.Chain
	named := false
	for i, s := range all[:max(len(all)-1, 0)] {
		if s.forked || leavesScope(chain, all[i+1]) {
			break
		}
		named = named || s.has(func(c condition) bool { return c.worded() || c.naming() && (classes || c.Kind != selector.Class) })
		if named && !s.has(func(c condition) bool { return c.positional() && !c.picks() }) {
			scopes = append(scopes, before(chain, all, i+1))
		}
	}
	if slices.ContainsFunc(all, func(s step) bool { return leavesScope(chain, s) }) {
		return nil
	}
	slices.Reverse(scopes)
	return scopes
}

// leavesScope reports whether a step goes sideways or up, so that the steps before it are no ancestors.
func leavesScope(chain locator.Chain, s step) bool {
	if s.Engine == "xpath" {
		text := chain[s.link].Arg.Text[s.Start:s.End]
		return strings.HasPrefix(text, "..") || strings.Contains(text, "::")
	}
	return s.Combinator == "+" || s.Combinator == "~"
}

// before returns the chain up to, and without, a step.
func before(chain locator.Chain, all []step, index int) locator.Chain {
	s := all[index]
	head := chain[:s.link:s.link]
	if index == 0 || all[index-1].link != s.link {
		return head
	}
	text := chain[s.link].Arg.Text
	end := all[index-1].End
	if all[index-1].Part != s.Part {
		// Parts such as nth=0 lie between the steps.
		end = strings.LastIndex(text[:s.Start], ">>")
	}
	return head.Then(locator.Select(strings.TrimSpace(text[:end])))
}

// Words returns what the locator itself says of its element, for a call with no baseline.
func Words(chain locator.Chain) (words strategies.Words) {
	all := steps(chain)
	if len(all) == 0 {
		return words
	}
	for _, c := range all[len(all)-1].conditions {
		switch {
		case c.Negated || c.Nested || c.Op == selector.Pattern:
		case c.Kind == selector.Tag:
			words.Tag = c.Value
		case c.Kind == selector.Attribute && c.Name == "role":
			words.Role = c.Value
		case c.Kind == selector.Attribute && c.Name == "placeholder":
			words.Placeholder = c.Value
		case c.Kind == selector.Text && c.Name == "label":
			words.Label = c.Value
		case c.Kind == selector.Text && c.Name != "name":
			words.Text = c.Value
		case c.worded():
			words.Name = cmp.Or(words.Name, c.Value)
		case c.naming() && c.Value != "":
			words.Attributes = append(words.Attributes, c.Value)
		}
	}
	return words
}
