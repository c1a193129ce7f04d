package review

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/sidecar"
)

// A write is one change to the source, with its backup.
type write struct {
	backup    string
	changes   []patch.Change
	approvals []*approval
}

func (s *Session) write(p proposal, approvals []*approval) error {
	defer s.source.forget()
	backup, err := patch.Apply(s.ledger.store, p.changes)
	if err != nil {
		return err
	}
	if backup == "" {
		return errors.New("the source already reads that way")
	}
	s.writes = append(s.writes, &write{backup, p.changes, approvals})
	return nil
}

// overtaken reports whether the write is no longer this session's to undo:
// someone has put its files back, or a newer run has replaced the events that it rests on.
func (w *write) overtaken(b *board) bool {
	restored := !slices.ContainsFunc(w.changes, func(change patch.Change) bool {
		content, _ := os.ReadFile(change.File) // a file that has gone is not restored
		return !bytes.Equal(content, change.Before)
	})
	return restored || slices.ContainsFunc(w.approvals, func(a *approval) bool {
		lead := a.card.lead()
		now := b.byEvent[lead.ID]
		return now == nil || !slices.ContainsFunc(now.events, func(e event) bool { return e.Time.Equal(lead.Time) })
	})
}

// undoRequest names a card, or with none the latest decision.
type undoRequest struct {
	Card string `json:"card"`
}

func (s *Session) undo(request undoRequest) (result, error) {
	b := s.board.Load()
	cards, err := s.cardsToUndo(b, request.Card)
	if err != nil {
		return result{}, err
	}
	unwanted := map[*approval]bool{}
	var decisions []sidecar.Decision
	for _, c := range cards {
		if a := b.approval(c); a != nil {
			unwanted[a] = true
		}
		decisions = append(decisions, b.undoable(c)...)
	}
	message := "Forgot the decision on " + cards[0].site.String() + "."
	switch {
	case len(unwanted) > 1:
		message = "Took " + report.Plural(len(unwanted), "heal") + " back out of the source."
	case len(unwanted) == 1:
		message = "Restored " + cards[0].site.String() + "."
	case b.state(cards[0]) == applied || b.state(cards[0]) == outdated:
		message += " The source was changed outside this session, and stays; see healfix undo."
	}

	others, err := s.rollBack(unwanted)
	if err == nil {
		err = s.ledger.remove(decisions)
	}
	if failure := s.rewrite(others); failure != nil {
		message += " " + failure.Error()
		if err != nil {
			err = errors.Join(err, failure)
		}
	}
	if err := errors.Join(err, s.refresh()); err != nil {
		return result{}, err
	}
	return result{message, cards[0].id, s.board.Load().overview()}, nil
}

func (s *Session) cardsToUndo(b *board, id string) ([]*card, error) {
	if id != "" {
		c, err := b.card(id)
		if err == nil && !b.canUndo(c) {
			err = errors.New("this card has nothing to undo")
		}
		return []*card{c}, err
	}
	for _, step := range slices.Backward(s.steps) {
		var cards []*card
		for _, eventID := range step {
			if c := b.byEvent[eventID]; c != nil && b.canUndo(c) {
				cards = append(cards, c)
			}
		}
		if len(cards) > 0 {
			return cards, nil
		}
	}
	return nil, errors.New("there is nothing to undo")
}

// rollBack takes the unwanted approvals out of the source. A backup holds whole files, so every approval
// that was written with them, or later to the same files, goes too. It returns those, even with an error.
func (s *Session) rollBack(unwanted map[*approval]bool) (others []*approval, err error) {
	defer s.source.forget()
	var affected []*write
	files := map[string]bool{}
	for _, w := range s.writes {
		if slices.ContainsFunc(w.approvals, func(a *approval) bool { return unwanted[a] }) ||
			slices.ContainsFunc(w.changes, func(change patch.Change) bool { return files[change.File] }) {
			affected = append(affected, w)
			for _, change := range w.changes {
				files[change.File] = true
			}
		}
	}
	for _, w := range slices.Backward(affected) {
		if _, err := patch.Undo(s.ledger.store, w.backup); err != nil {
			return others, err
		}
		s.writes = slices.DeleteFunc(s.writes, func(kept *write) bool { return kept == w })
		others = append(others, slices.DeleteFunc(slices.Clone(w.approvals), func(a *approval) bool { return unwanted[a] })...)
	}
	return others, nil
}

// rewrite puts back the approvals that a roll-back took with it.
func (s *Session) rewrite(approvals []*approval) error {
	if len(approvals) == 0 {
		return nil
	}
	p, written, err := s.proposeAll(approvals)
	if err == nil {
		err = s.write(p, written)
	}
	if err == nil && len(written) < len(approvals) {
		err = errors.New("the source no longer takes them")
	}
	if err != nil {
		return fmt.Errorf("other approvals in the same files are open again: %w", err)
	}
	return nil
}
