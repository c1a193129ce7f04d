package plan

import (
	"errors"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/respell"
)

var errBlind = errors.New("no replacement would also see the element while it is hidden")

// blinds reports whether a fix would keep a check from seeing its element while that is hidden.
func blinds(chain locator.Chain, fix locator.Fix) bool {
	return fix.Fits(chain) && respell.SeesHidden(chain[fix.From:fix.To]) && !respell.SeesHidden(fix.Links)
}

// A ties finds the calls whose locators have something in common.
type ties struct {
	marks map[string][]string
	// heals holds the proven ones by mark, and others the calls that worked or were refused, by mark and page.
	heals  map[string][]*claim
	others map[[2]string][]*claim
}

// marksOf returns what a locator asks for: the atoms of its selectors, and its other links.
func (t *ties) marksOf(c *claim) []string {
	if marks, known := t.marks[c.name]; known {
		return marks
	}
	var marks []string
	for _, link := range c.chain {
		text, isSelector := link.Selector()
		parsed, err := selector.Parse(text)
		if !isSelector || err != nil {
			marks = append(marks, link.String())
			continue
		}
		for _, token := range parsed.Tokens() {
			marks = append(marks, token.Value)
		}
	}
	t.marks[c.name] = slices.Compact(slices.Sorted(slices.Values(marks)))
	return t.marks[c.name]
}

// tieAbsences gives each absence check the fixes of the heal that renamed its element, or one that holds it.
// Such a check finds nothing either way, so no run can show that it is broken.
func (p *planner) tieAbsences() {
	if !slices.ContainsFunc(p.claims, func(c *claim) bool { return c.absence }) {
		return
	}
	t := &ties{marks: map[string][]string{}, heals: map[string][]*claim{}, others: map[[2]string][]*claim{}}
	for _, c := range p.claims {
		for _, mark := range t.marksOf(c) {
			switch {
			case c.stance == works || c.stance == refused:
				t.others[[2]string{mark, c.page}] = append(t.others[[2]string{mark, c.page}], c)
			case c.stance == proven && !c.absence && (!c.stale || c.applied != nil):
				t.heals[mark] = append(t.heals[mark], c)
			}
		}
	}
	for _, c := range p.claims {
		if !c.absence || c.asked || c.stance == refused {
			continue
		}
		if heal, fixes := t.choose(c); heal != nil {
			c.follow(heal, fixes)
		} else if c.stance == proven {
			c.stance, c.held = unsure, "the heal that it followed is not proven"
		}
	}
}

// carry returns a heal's fixes as those of another locator. Mere renamings come first,
// as a name for one element would narrow a check that no element at all is there.
func carry(heal *claim, other locator.Chain) []locator.Fix {
	var renamed, rest []locator.Fix
	for _, fix := range heal.fixes {
		if !fix.Fits(heal.chain) || len(fix.Links) == 0 {
			continue
		}
		if chain, ok := respell.Carry(heal.chain, fix.Apply(heal.chain), other); ok && respell.Renamed(other, chain) {
			renamed = append(renamed, locator.Between(other, chain))
		} else if ok {
			rest = append(rest, locator.Between(other, chain))
		}
	}
	return append(renamed, rest...)
}

// likest returns the heals that bear on a check and have the most in common with it, those of its own test if there are any.
func (t *ties) likest(c *claim) (heals []*claim) {
	shared := map[*claim]int{}
	for _, mark := range t.marksOf(c) {
		for _, heal := range t.heals[mark] {
			// A locator that has come to match several elements still serves to show that there is none.
			bears := (heal.run == c.run || heal.page == c.page) && (heal.event.Cause != sidecar.Ambiguous || c.outcome() == sidecar.Followed)
			if shared[heal]++; shared[heal] == 1 && bears && len(carry(heal, c.chain)) > 0 {
				heals = append(heals, heal)
			}
		}
	}
	most := 0
	for _, heal := range heals {
		most = max(most, shared[heal])
	}
	heals = narrowed(heals, func(heal *claim) bool { return shared[heal] == most })
	heals = narrowed(heals, func(heal *claim) bool { return heal.run == c.run })
	return narrowed(heals, func(heal *claim) bool { return heal.page == c.page })
}

// choose takes another test's heal only if the check's test passed, and no call on that page says otherwise.
func (t *ties) choose(c *claim) (heal *claim, fixes []locator.Fix) {
	heals := t.likest(c)
	if len(heals) == 0 {
		return nil, nil
	}
	heal, fixes = heals[0], carry(heals[0], c.chain)
	own := heal.run == c.run
	if own && c.event != nil {
		return heal, fixes
	}
	for _, mark := range t.marksOf(heal) {
		for _, other := range t.others[[2]string{mark, c.page}] {
			if (!own || other.run == c.run) && slices.Contains(t.marksOf(c), mark) && len(carry(heal, other.chain)) > 0 {
				return nil, nil
			}
		}
	}
	if own {
		return heal, fixes
	}
	for _, other := range heals[1:] {
		theirs := carry(other, c.chain)
		fixes = slices.DeleteFunc(fixes, func(fix locator.Fix) bool {
			return !slices.ContainsFunc(theirs, func(their locator.Fix) bool { return their.Apply(c.chain).String() == fix.Apply(c.chain).String() })
		})
	}
	if len(fixes) == 0 || !c.passed() {
		return nil, nil
	}
	return heal, fixes
}

func (c *claim) follow(heal *claim, fixes []locator.Fix) {
	// What the run followed is of no use once a person has picked something else.
	if c.outcome() == sidecar.Followed && !heal.asked {
		fixes = slices.Concat(fixes, c.fixes)
	}
	c.heal, c.stance, c.fixes = heal, proven, fixes
	c.wanted = c.wanted || heal.wanted
	if heal.run == c.run {
		heal.followers = append(heal.followers, c)
	}
}
