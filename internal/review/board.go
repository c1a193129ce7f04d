package review

import (
	"errors"
	"slices"

	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// A board is all that the page can show at one moment. It does not change once published.
type board struct {
	module, problem string
	store           *sidecar.Store
	runs            []sidecar.TestRun

	cards   []*card
	byID    map[string]*card
	byEvent map[string]*card

	// decisions are by locator, and approvals by event id.
	decisions map[string][]sidecar.Decision
	approvals map[string]*approval
}

// A state says how far a card has got.
type state string

const (
	open     state = "open"
	approved state = "approved"
	rejected state = "rejected"
	// applied and outdated cards had their locator changed outside this session: to the fix, or to something else.
	applied  state = "applied"
	outdated state = "outdated"
	// noted cards ask for no decision.
	noted state = "noted"
)

func (b *board) setCards(cards []*card) {
	b.cards, b.byID, b.byEvent = cards, map[string]*card{}, map[string]*card{}
	for _, c := range cards {
		b.byID[c.id] = c
		for _, e := range c.events {
			b.byEvent[e.ID] = c
		}
	}
}

func (b *board) setDecisions(decisions []sidecar.Decision, writes []*write) {
	b.decisions, b.approvals = map[string][]sidecar.Decision{}, map[string]*approval{}
	for _, decision := range decisions {
		b.decisions[decision.Locator] = append(b.decisions[decision.Locator], decision)
	}
	for _, w := range writes {
		for _, a := range w.approvals {
			for _, e := range a.card.events {
				b.approvals[e.ID] = a
			}
		}
	}
}

func (b *board) card(id string) (*card, error) {
	if c := b.byID[id]; c != nil {
		return c, nil
	}
	return nil, errors.New("a newer run has replaced this card; reload the page")
}

func (b *board) approval(c *card) *approval { return b.approvals[c.lead().ID] }

func (b *board) state(c *card) state {
	switch {
	case b.approval(c) != nil:
		return approved
	case c.group == other:
		return noted
	case c.allItems(plan.Done):
		return applied
	case c.allItems(plan.Done, plan.Stale):
		return outdated
	case b.decided(c, 0, false):
		return rejected
	}
	return open
}

// sure reports whether "approve all" takes the card: it is proven, and nobody has said otherwise.
func (b *board) sure(c *card) bool {
	return c.group == healed && b.state(c) == open && c.allItems(plan.Fixable, plan.Done) && b.picked(c) == 0
}

// picked is the candidate that a card opens with, or -1. What healfix refused takes a deliberate pick.
func (b *board) picked(c *card) int {
	if a := b.approval(c); a != nil {
		return a.candidate
	}
	for i := range c.lead().Candidates {
		if b.decided(c, i, true) {
			return i
		}
	}
	if (c.group == failed && b.state(c) != rejected) || len(c.lead().Candidates) == 0 {
		return -1
	}
	return 0
}

// decided reports whether one of the card's candidates has been approved, or rejected, for any of its events.
func (b *board) decided(c *card, candidate int, asApproved bool) bool {
	return slices.ContainsFunc(c.events, func(e event) bool {
		if len(b.decisions[e.name]) == 0 {
			return false
		}
		counterpart, found := c.counterpart(e, candidate)
		return found && len(b.covering(e, counterpart.Element, asApproved)) > 0
	})
}

// decisionsOn returns the approvals, or the rejections, of all that the card offers. A typed locator has no element.
func (b *board) decisionsOn(c *card, asApproved bool) (decisions []sidecar.Decision) {
	for _, e := range c.events {
		decisions = append(decisions, b.covering(e, strategies.Element{}, asApproved)...)
		for _, candidate := range e.Candidates {
			decisions = append(decisions, b.covering(e, candidate.Element, asApproved)...)
		}
	}
	return decisions
}

func (b *board) covering(e event, element strategies.Element, asApproved bool) (decisions []sidecar.Decision) {
	for _, decision := range b.decisions[e.name] {
		if decision.Approved == asApproved && decision.Covers(e.Locator, e.Page, element) {
			decisions = append(decisions, decision)
		}
	}
	return decisions
}

// withheld returns the rejections that kept elements from being candidates in the card's run.
func (b *board) withheld(c *card) []sidecar.Decision {
	lead := c.lead()
	return slices.DeleteFunc(slices.Clone(b.decisions[lead.name]), func(d sidecar.Decision) bool {
		return d.Approved || !d.Covers(lead.Locator, lead.Page, d.Element) ||
			slices.ContainsFunc(lead.Candidates, func(offered sidecar.Candidate) bool { return d.Covers(lead.Locator, lead.Page, offered.Element) })
	})
}

// undoable returns the decisions that undoing the card would forget: its approval, or else its rejections,
// or else the earlier ones.
func (b *board) undoable(c *card) []sidecar.Decision {
	if approvals := b.decisionsOn(c, true); len(approvals) > 0 || b.approval(c) != nil {
		return approvals
	}
	if rejections := b.decisionsOn(c, false); len(rejections) > 0 {
		return rejections
	}
	return b.withheld(c)
}

func (b *board) canUndo(c *card) bool { return b.approval(c) != nil || len(b.undoable(c)) > 0 }
