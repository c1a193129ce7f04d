package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// agree chooses a proposal for each wanted claim, such that no call that shares its source is the worse for it.
func (p *planner) agree() {
	for _, absence := range []bool{false, true} {
		for _, c := range p.claims {
			if c.absence == absence && c.wanted && c.stance == proven && c.current() && !p.served(c) {
				c.obstacle = p.settle(c, c.asked)
				p.undo = nil
			}
		}
	}
}

// served reports whether a claim's locator is changed, by its own proposal or, for an absence check, along with a heal.
func (p *planner) served(c *claim) bool {
	return c.chosen != nil || c.absence && slices.ContainsFunc(c.footprint, func(slot node) bool { return p.changes[slot] != nil && !p.changes[slot].idle })
}

var errTaken = errors.New("another fix changes the same source in another way")

// settle adopts the first of a claim's proposals that every other claim can live with. A person's word outranks doubts.
func (p *planner) settle(c *claim, asked bool) error {
	if len(c.ways()) == 0 {
		return c.obstacle
	}
	var obstacle error
	for _, way := range c.ways() {
		if !p.fits(c, way) {
			continue
		}
		mark := len(p.undo)
		err := p.adopt(c, way, asked)
		if err == nil {
			return nil
		}
		obstacle = cmp.Or(obstacle, err)
		for _, undo := range slices.Backward(p.undo[mark:]) {
			undo()
		}
		p.undo = p.undo[:mark]
	}
	return cmp.Or(obstacle, errTaken)
}

// fits reports whether a proposal has all the changes that have been decided for a claim's source.
func (p *planner) fits(c *claim, way *proposal) bool {
	return !slices.ContainsFunc(c.footprint, func(slot node) bool {
		return p.changes[slot] != nil && p.changes[slot].edit != way.sets(slot)
	})
}

func (p *planner) adopt(c *claim, way *proposal, asked bool) error {
	c.chosen = way
	var fresh []node
	for _, change := range way.changes {
		for _, slot := range change.slots {
			if p.changes[slot] == nil {
				p.changes[slot], fresh = change, append(fresh, slot)
			}
		}
	}
	p.undo = append(p.undo, func() {
		c.chosen = nil
		for _, slot := range fresh {
			delete(p.changes, slot)
		}
	})
	for _, slot := range fresh {
		if at := slices.IndexFunc(p.users[slot], func(other *claim) bool { return other.stance == works }); at >= 0 {
			return fmt.Errorf("the source at %s also serves %s, where it worked in the last run", p.source.where(slot), p.users[slot][at].caller())
		}
		for _, other := range p.users[slot] {
			if why := p.objection(other, c, asked); why != "" {
				return fmt.Errorf("the source at %s also serves %s, %s", p.source.where(slot), other.caller(), why)
			}
		}
	}
	for _, follower := range c.followers {
		if !follower.current() || p.served(follower) {
			continue
		}
		if err := p.settle(follower, asked); err != nil && !asked {
			return fmt.Errorf("the absence check in %s has to change with it, but %w", follower.caller(), err)
		}
	}
	return nil
}

// objection says why a claim cannot live with what has just been chosen for another.
func (p *planner) objection(c, other *claim, asked bool) string {
	switch {
	case c.chosen != nil:
		if p.fits(c, c.chosen) {
			return ""
		}
	case c.absence:
		if (c.stance != proven || p.settle(c, asked) != nil) && !asked && blinds(other.chain, other.chosen.fix) {
			return "an absence check that has to see hidden elements too"
		}
		return ""
	case c.stance == proven:
		if p.settle(c, asked) == nil {
			return ""
		}
	case c.stance == unsure:
		if asked || len(c.fixes) == 0 || slices.ContainsFunc(c.ways(), func(way *proposal) bool { return p.fits(c, way) }) {
			return ""
		}
	case c.stance == refused && !asked:
		// A new test has no baseline to heal from, which says nothing against the fix.
		if c.event.Recorded != nil || c.name != other.name || c.page != other.page {
			return "where it failed and was not healed, which the fix might hide"
		}
		return ""
	default:
		return ""
	}
	return "where the evidence asks for another fix"
}

// caller names a call in a message, by its outermost line.
func (s *sighting) caller() string {
	name := cmp.Or(s.run.Test, "a call")
	for _, site := range slices.Backward(s.stack) {
		return fmt.Sprintf("%s (%s)", name, site)
	}
	return name
}
