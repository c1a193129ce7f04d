package review

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/sidecar"
)

// An approval is a choice that this session has written.
type approval struct {
	card *card
	// candidate is -1 for a typed locator.
	candidate int
	options   plan.Options
	// diff is set when the approval was written alone.
	diff string
}

// A result tells the page what an action did.
type result struct {
	Message string `json:"message"`
	// Card is the first one that changed.
	Card     string   `json:"card"`
	Overview overview `json:"overview"`
}

type preview struct {
	Diff    string   `json:"diff"`
	LeftOut []string `json:"leftOut,omitempty"`
}

// undecided returns a card that may still be approved or rejected.
func (b *board) undecided(id string) (*card, error) {
	c, err := b.card(id)
	if err == nil && b.state(c) != open && b.state(c) != rejected {
		err = fmt.Errorf("this card is already %s", b.state(c))
	}
	return c, err
}

func (s *Session) propose(ch choice) (*card, proposal, error) {
	b := s.board.Load()
	c, err := b.undecided(ch.Card)
	if err != nil {
		return nil, proposal{}, err
	}
	if ch.Typed == nil && b.decided(c, ch.Candidate, false) {
		return nil, proposal{}, errors.New("this candidate is rejected; undo that first")
	}
	fixes, err := c.fixes(ch)
	if err != nil {
		return nil, proposal{}, err
	}
	p, err := s.source.propose(c.plans(ch, fixes)...)
	return c, p, err
}

func (s *Session) preview(ch choice) (preview, error) {
	_, p, err := s.propose(ch)
	return preview{patch.Diff(s.ledger.store.Root, p.changes), p.leftOut()}, err
}

func (s *Session) approve(ch choice) (result, error) {
	c, p, err := s.propose(ch)
	if err != nil {
		return result{}, err
	}
	a := &approval{card: c, candidate: ch.Candidate, options: p.options, diff: patch.Diff(s.ledger.store.Root, p.changes)}
	message := "Wrote " + c.site.String() + "."
	if ch.Typed != nil {
		a.candidate, message = -1, message+" Run the test to verify it."
	}
	if len(p.leftOut()) > 0 {
		message += " Some places were left as they are."
	}
	return s.settle(p, []*approval{a}, message)
}

// sureCards names the cards that the person was shown as sure.
type sureCards struct {
	Cards []string `json:"cards"`
}

func (s *Session) approveSure(shown sureCards) (result, error) {
	b := s.board.Load()
	var approvals []*approval
	for _, id := range shown.Cards {
		if c := b.byID[id]; c != nil && b.sure(c) {
			approvals = append(approvals, &approval{card: c, options: plan.Options{Only: c.eventIDs()}})
		}
	}
	p, written, err := s.proposeAll(approvals)
	if err != nil {
		return result{}, err
	}
	message := fmt.Sprintf("Wrote %s to %s.", report.Plural(len(written), "heal"), report.Plural(len(p.changes), "file"))
	if left := len(shown.Cards) - len(written); left > 0 {
		message += fmt.Sprintf(" %d could not be written.", left)
	}
	return s.settle(p, written, message)
}

// proposeAll plans approvals as one change, and returns those that are part of it.
func (s *Session) proposeAll(approvals []*approval) (proposal, []*approval, error) {
	if len(approvals) == 0 {
		return proposal{}, nil, errors.New("no sure heal is waiting")
	}
	all := plan.Options{Choices: map[string]locator.Fix{}}
	for _, a := range approvals {
		all.Only = append(all.Only, a.options.Only...)
		maps.Copy(all.Choices, a.options.Choices)
	}
	p, err := s.source.propose(all)
	fixed := map[string]bool{}
	for _, item := range p.fixable() {
		for _, e := range item.Events {
			fixed[e.ID] = true
		}
	}
	return p, slices.DeleteFunc(slices.Clone(approvals), func(a *approval) bool {
		return !slices.ContainsFunc(a.options.Only, func(id string) bool { return fixed[id] })
	}), err
}

// settle writes the approvals, and then stores their decisions.
func (s *Session) settle(p proposal, approvals []*approval, message string) (result, error) {
	if err := s.write(p, approvals); err != nil {
		return result{}, err
	}
	var decisions []sidecar.Decision
	var step []string
	for _, a := range approvals {
		decisions, step = append(decisions, a.decisions()...), append(step, a.card.lead().ID)
	}
	s.steps = append(s.steps, step)
	if err := s.ledger.add(decisions); err != nil {
		message += " The decision was not stored: " + err.Error()
	}
	return s.finish(message, approvals[0].card)
}

func (a *approval) decisions() (decisions []sidecar.Decision) {
	for _, e := range a.card.events {
		candidate, found := a.card.counterpart(e, a.candidate)
		fix, chosen := a.options.Choices[e.ID]
		if len(a.options.Choices) == 0 && len(candidate.Fixes) > 0 {
			fix, chosen = candidate.Fixes[0], true
		}
		if chosen && (found || a.candidate < 0) {
			decisions = append(decisions, sidecar.Decision{Locator: e.name, Page: e.Page, Approved: true, Element: candidate.Element, Fix: &fix})
		}
	}
	return decisions
}

func (s *Session) reject(ch choice) (result, error) {
	c, err := s.board.Load().undecided(ch.Card)
	if err != nil {
		return result{}, err
	}
	var decisions []sidecar.Decision
	for _, e := range c.events {
		if candidate, found := c.counterpart(e, ch.Candidate); found {
			decisions = append(decisions, sidecar.Decision{Locator: e.name, Page: e.Page, Element: candidate.Element})
		}
	}
	if len(decisions) == 0 {
		return result{}, errors.New("pick the candidate to reject")
	}
	if err := s.ledger.add(decisions); err != nil {
		return result{}, err
	}
	s.steps = append(s.steps, []string{c.lead().ID})
	message := "Rejected " + decisions[0].Element.Summary() + "."
	if !s.ledger.learning {
		message += " Learning is off, so runs and healfix apply will not know."
	}
	return s.finish(message, c)
}

func (s *Session) finish(message string, changed *card) (result, error) {
	err := s.publish(*s.board.Load())
	return result{message, changed.id, s.board.Load().overview()}, err
}
