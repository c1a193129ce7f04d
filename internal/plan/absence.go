package plan

import (
	"errors"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
	"github.com/healfix/healfix/internal/sidecar"
)

var errBlind = errors.New("no replacement would also see the element while it is hidden")

// blinds reports whether a fix would keep a check from seeing its element while that is hidden.
func blinds(chain locator.Chain, fix locator.Fix) bool {
	return fix.Fits(chain) && seesHidden(chain[fix.From:fix.To]) && !seesHidden(fix.Links)
}

func seesHidden(chain locator.Chain) bool {
	name := chain.String()
	return !slices.ContainsFunc([]string{"GetByRole", "role=", "GetByText", "text=", "GetByLabel"}, func(word string) bool { return strings.Contains(name, word) })
}

// A beginning is the first links of a locator; of the last of them, perhaps only the first bytes of its selector.
type beginning struct {
	links, bytes int
}

func (b beginning) of(chain locator.Chain) string {
	if b.bytes == 0 {
		return chain[:b.links].String()
	}
	return chain[:b.links-1].Then(locator.Select(chain[b.links-1].Arg.Text[:b.bytes])).String()
}

// beginnings returns those of a chain that name an element, longest first.
func beginnings(chain locator.Chain) (all []beginning) {
	for i, link := range slices.Backward(chain) {
		all = append(all, beginning{links: i + 1})
		steps, tokens := parts(link)
		for j, step := range slices.Backward(steps) {
			if j < len(steps)-1 || len(link.Options) > 0 {
				all = append(all, beginning{i + 1, step.End})
			}
			for _, token := range slices.Backward(tokens) {
				if token.Step == j && token.End < step.End && step.Engine == "css" && !token.Nested && token.Kind != selector.Tag {
					all = append(all, beginning{i + 1, token.End})
				}
			}
		}
	}
	return all
}

// parts returns the steps and tokens of a Locator link's selector, unless that has alternatives.
func parts(link locator.Link) ([]selector.Step, []selector.Token) {
	if text, ok := link.Selector(); ok && link.Method == "Locator" {
		if parsed, err := selector.Parse(text); err == nil && !slices.ContainsFunc(parsed.Steps(), func(s selector.Step) bool { return s.Branch > 0 }) {
			return parsed.Steps(), parsed.Tokens()
		}
	}
	return nil, nil
}

func stepsOf(link locator.Link) []selector.Step {
	steps, _ := parts(link)
	return steps
}

// renamed returns what a fix makes of a beginning, or nil if it leaves it alone or has no part that stands for it.
func (b beginning) renamed(chain locator.Chain, fix locator.Fix) locator.Chain {
	if !fix.Fits(chain) || b.links <= fix.From {
		return nil
	}
	fixed := fix.Apply(chain)
	if b.bytes == 0 && b.links >= fix.To {
		return fixed[:len(fixed)-len(chain)+b.links]
	}
	// Only an edit in place keeps each step's meaning.
	if !slices.EqualFunc(chain, fixed, func(x, y locator.Link) bool {
		return sameShape(x, y) && slices.EqualFunc(stepsOf(x), stepsOf(y), func(s, t selector.Step) bool { return s.Engine == t.Engine && s.Combinator == t.Combinator })
	}) {
		return nil
	}
	head := slices.Clone(fixed[:b.links])
	if last := b.links - 1; b.bytes > 0 {
		at := slices.IndexFunc(stepsOf(chain[last]), func(s selector.Step) bool { return s.End == b.bytes })
		if at < 0 {
			return nil
		}
		head[last] = locator.Select(fixed[last].Arg.Text[:stepsOf(fixed[last])[at].End])
	}
	if head.String() == b.of(chain) {
		return nil
	}
	return head
}

// replaced returns the fix that gives a chain another beginning, unless the rest of a selector cannot follow that.
func (b beginning) replaced(chain, head locator.Chain) (locator.Fix, bool) {
	if b.bytes > 0 {
		cut, last := chain[b.links-1], head[len(head)-1]
		if len(last.Options) > 0 || slices.ContainsFunc(stepsOf(last), func(s selector.Step) bool { return s.Engine != stepsOf(cut)[0].Engine }) || stepsOf(last) == nil {
			return locator.Fix{}, false
		}
		whole := locator.Select(last.Arg.Text + cut.Arg.Text[b.bytes:])
		whole.Options = cut.Options
		head = head[:len(head)-1].Then(whole)
	}
	return locator.Between(chain, head.Then(chain[b.links:]...)), true
}

// A renaming holds the new forms that one heal has for a beginning, best first.
type renaming struct {
	heal  *claim
	heads []locator.Chain
}

// tieAbsences gives each absence check the fixes of the heal that renamed its element, or one that holds it.
// Such a check finds nothing either way, so no run can show that it is broken.
func (p *planner) tieAbsences() {
	if !slices.ContainsFunc(p.claims, func(c *claim) bool { return c.absence }) {
		return
	}
	renamings, against := p.renamings()
	for _, c := range p.claims {
		if !c.absence || c.asked || c.stance == refused {
			continue
		}
		for _, b := range beginnings(c.chain) {
			name := b.of(c.chain)
			if r, ok := c.choose(renamings[name], against[[2]string{name, c.page}]); ok {
				c.follow(b, r)
				break
			}
		}
	}
}

// renamings returns the heals by beginning, and by beginning and page the calls that show it was not simply renamed.
func (p *planner) renamings() (renamings map[string][]renaming, against map[[2]string][]*claim) {
	renamings, against = map[string][]renaming{}, map[[2]string][]*claim{}
	for _, c := range p.claims {
		// A locator that has come to match several elements still serves to show that there is none.
		if c.stance != proven || c.absence || c.event.Cause == sidecar.Ambiguous || c.stale && c.applied == nil {
			continue
		}
		for _, b := range beginnings(c.chain) {
			r := renaming{heal: c}
			for _, fix := range c.fixes {
				if head := b.renamed(c.chain, fix); head != nil {
					r.heads = append(r.heads, head)
				}
			}
			if r.heads != nil {
				renamings[b.of(c.chain)] = append(renamings[b.of(c.chain)], r)
			}
		}
	}
	names := map[string][]string{}
	for _, c := range p.claims {
		if c.stance != works && c.stance != refused {
			continue
		}
		if names[c.name] == nil {
			for _, b := range beginnings(c.chain) {
				names[c.name] = append(names[c.name], b.of(c.chain))
			}
		}
		for _, name := range names[c.name] {
			if renamings[name] != nil {
				against[[2]string{name, c.page}] = append(against[[2]string{name, c.page}], c)
			}
		}
	}
	return renamings, against
}

// choose prefers a heal of the check's own test. Those of other tests count on the same page, if all agree.
func (c *claim) choose(renamings []renaming, against []*claim) (renaming, bool) {
	own := slices.DeleteFunc(slices.Clone(renamings), func(r renaming) bool { return r.heal.run != c.run })
	if own = narrowed(own, func(r renaming) bool { return r.heal.page == c.page }); len(own) > 0 {
		return own[0], c.event != nil || !slices.ContainsFunc(against, func(other *claim) bool { return other.run == c.run })
	}
	others := slices.DeleteFunc(slices.Clone(renamings), func(r renaming) bool { return r.heal.page != c.page })
	if len(others) == 0 || len(against) > 0 || !c.passed() || c.outcome() == sidecar.Followed {
		return renaming{}, false
	}
	agreed := renaming{heal: others[0].heal}
	for _, head := range others[0].heads {
		if !slices.ContainsFunc(others, func(r renaming) bool {
			return !slices.ContainsFunc(r.heads, func(other locator.Chain) bool { return other.String() == head.String() })
		}) {
			agreed.heads = append(agreed.heads, head)
		}
	}
	return agreed, len(agreed.heads) > 0
}

func (c *claim) follow(b beginning, r renaming) {
	var fixes []locator.Fix
	for _, head := range r.heads {
		if fix, ok := b.replaced(c.chain, head); ok {
			fixes = append(fixes, fix)
		}
	}
	// What the run followed is of no use once a person has picked something else.
	if c.outcome() == sidecar.Followed && !r.heal.asked {
		fixes = slices.Concat(c.fixes, fixes)
	}
	c.heal, c.stance, c.fixes = r.heal, proven, fixes
	c.wanted = r.heal.wanted
	if r.heal.run == c.run {
		r.heal.followers = append(r.heal.followers, c)
	}
}
