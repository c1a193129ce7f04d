package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

// A stance is what a recorded call says about a change to its locator.
type stance int

const (
	works   stance = iota // it must stay as it is
	proven                // it should get one of its fixes
	unsure                // it may get one of its fixes, for another call's sake
	refused               // it failed, and a change might hide why
	silent                // it found nothing and wanted nothing
)

// A claim is a sighting within one plan.
type claim struct {
	*sighting
	stance stance
	fixes  []locator.Fix
	// absence marks a check that passes when the locator finds nothing.
	absence bool
	// wanted is set if the plan is to fix it, and asked if a person said so.
	wanted, asked bool
	// held says why an unsure heal waits for review.
	held string

	// heal is the claim that an absence check follows. followers are the checks of this claim's own test.
	heal      *claim
	followers []*claim

	proposals []*proposal
	proposed  bool
	chosen    *proposal
	obstacle  error
}

// A planner makes one plan.
type planner struct {
	*Program
	Options
	claims []*claim
	// users holds the claims whose locators each call or literal has a part in.
	users map[node][]*claim
	// changes holds what has been decided, by slot, and undo how to take the latest decisions back.
	changes map[node]*change
	undo    []func()
}

// A callKey is the same for the records of one call site in one test.
type callKey struct {
	run            *sidecar.TestRun
	locator, stack string
}

func (s *sighting) callKey() callKey { return callKey{s.run, s.name, fmt.Sprint(s.stack)} }

func newPlanner(program *Program, o Options) *planner {
	p := &planner{Program: program, Options: o, users: map[node][]*claim{}, changes: map[node]*change{}}
	p.MinScore = cmp.Or(p.MinScore, settings.Default().HealScore)
	only, decisions := map[string]bool{}, map[string][]sidecar.Decision{}
	for _, id := range o.Only {
		only[id] = true
	}
	for _, d := range p.ev.Decisions {
		decisions[d.Locator] = append(decisions[d.Locator], d)
	}
	outcomes, voided, found := map[callKey]sidecar.Outcome{}, map[callKey]bool{}, map[callKey]bool{}
	for _, s := range p.sightings {
		if s.event != nil {
			outcomes[s.callKey()] = s.outcome()
		} else if s.found {
			found[s.callKey()] = true
		}
		if s.outcome() == sidecar.Voided {
			voided[callKey{run: s.run, locator: s.name}] = true
		}
	}
	for _, s := range p.sightings {
		c := &claim{sighting: s}
		switch {
		case s.event != nil && !voided[callKey{run: s.run, locator: s.name}]:
			p.judge(c, only[s.event.ID], decisions[s.name])
		case s.event != nil:
		case s.found && p.Harden && outcomes[s.callKey()] == sidecar.Brittle:
			continue // the event speaks for it
		case !s.found && (found[s.callKey()] || outcomes[s.callKey()] != ""):
			continue // an early look of a polling loop
		case !s.found:
			c.stance, c.absence, c.wanted = silent, true, len(o.Only) == 0 && p.concerns(s)
		}
		p.claims = append(p.claims, c)
		for _, slot := range s.footprint {
			if users := p.users[slot]; len(users) == 0 || users[len(users)-1] != c {
				p.users[slot] = append(users, c)
			}
		}
	}
	if !p.Harden {
		p.tieAbsences()
	}
	return p
}

// judge takes an event's stance from its outcome, and from what people have said.
func (p *planner) judge(c *claim, listed bool, decisions []sidecar.Decision) {
	e := c.event
	c.fixes, c.absence = e.Best().Fixes, e.Outcome == sidecar.Followed || e.Outcome == sidecar.Stale
	kind, held := report.Classify(*e, decisions, p.MinScore)
	switch kind {
	case report.Healed, report.Approved:
		c.stance = proven
	case report.NeedsReview:
		c.stance, c.held = unsure, held
	case report.Refused, report.Rejected:
		c.stance, c.fixes = refused, nil
	case report.Stale, report.Fault:
		c.stance = silent
	}
	for _, candidate := range e.Candidates {
		for _, d := range decisions {
			if d.Approved && kind != report.Brittle && c.stance != works && d.Covers(e.Locator, e.Page, candidate.Element) {
				c.stance, c.fixes, c.asked = proven, candidate.Fixes, true
				if d.Fix != nil {
					c.fixes = append([]locator.Fix{*d.Fix}, candidate.Fixes...)
				}
			}
		}
	}
	choice, chosen := p.Choices[e.ID]
	switch {
	case p.Harden && kind == report.Brittle:
		if c.passed() {
			c.stance = proven
		}
	case p.Harden && c.stance != works && c.stance != silent:
		c.stance, c.fixes = refused, nil
	case p.Harden || kind == report.Brittle || kind == report.Recovered:
	case chosen:
		c.stance, c.fixes, c.asked = proven, []locator.Fix{choice}, true
		if c.absence {
			c.fixes = append(c.fixes, alternativesTo(choice, e)...)
		}
	case (listed || e.Save) && len(c.fixes) > 0:
		c.stance, c.asked = proven, true
	}
	c.wanted = (listed || len(p.Only) == 0) && p.concerns(c.sighting)
}

// alternativesTo returns the fixes that reach the same element as one of them.
func alternativesTo(choice locator.Fix, e *sidecar.Event) []locator.Fix {
	for _, candidate := range e.Candidates {
		if slices.ContainsFunc(candidate.Fixes, func(fix locator.Fix) bool { return fix.Links.String() == choice.Links.String() }) {
			return candidate.Fixes
		}
	}
	return nil
}

// concerns reports whether the named packages hold a call's test, or any of the source of its locator.
func (p *planner) concerns(s *sighting) bool {
	return p.named[s.folder] || slices.ContainsFunc(s.footprint, func(n node) bool { return p.named[p.source.fileOf(n).folder] })
}

// ways returns the claim's proposals, and leaves in obstacle why there are none.
func (c *claim) ways() []*proposal {
	if c.proposed {
		return c.proposals
	}
	c.proposed = true
	fixes := c.fixes
	if c.absence {
		fixes = slices.DeleteFunc(slices.Clone(fixes), func(fix locator.Fix) bool { return blinds(c.chain, fix) })
		if len(fixes) == 0 && len(c.fixes) > 0 && !c.asked {
			c.obstacle = errBlind
			return nil
		}
	}
	if c.proposals, c.obstacle = c.propose(fixes); len(c.proposals) == 0 && c.asked && len(fixes) < len(c.fixes) {
		c.proposals, c.obstacle = c.propose(c.fixes)
	}
	return c.proposals
}
