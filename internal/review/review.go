// Package review serves the page on which a person approves, changes or rejects heals.
//
// Events become cards (card.go), which with the decisions make a board (board.go) that the page shows (view.go).
// A choice on a card (choice.go) is planned against the source (source.go), written (decide.go) and undone (undo.go).
package review

import (
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
)

// Options say what to review.
type Options struct {
	// Dir is a folder of the module, from which Patterns name the packages. No pattern means the whole module.
	Dir            string
	Patterns, Tags []string
}

// A Session is the review of one module. It is safe for concurrent use.
type Session struct {
	// board is replaced whole, so that showing a card never waits for the type checker.
	board atomic.Pointer[board]

	// mutex guards the rest, and lets one change happen at a time.
	mutex  sync.Mutex
	source source
	ledger ledger
	// writes are this session's changes to the source that can still be undone, oldest first.
	writes []*write
	// steps holds, for each decision in turn, an event of each card that it settled.
	steps [][]string
}

// Open reads the module's sidecar and source.
func Open(options Options) (*Session, error) {
	s := &Session{source: source{Options: options}}
	if err := s.refresh(); err != nil {
		return nil, err
	}
	return s, nil
}

// refresh takes in new runs and edits. Source that does not load leaves the evidence to look at.
func (s *Session) refresh() error {
	evidence, store, config, err := plan.Read(s.source.Dir)
	if err != nil {
		return err
	}
	s.ledger.store, s.ledger.learning = store, config.Learning
	s.source.use(evidence.Root, evidence.Runs)
	b := board{module: filepath.Base(evidence.Root), store: store, runs: evidence.Runs}

	var items []plan.Item
	if slices.ContainsFunc(evidence.Runs, func(run sidecar.TestRun) bool { return len(run.Events) > 0 }) {
		if program, err := s.source.load(); err != nil {
			b.problem = "Nothing can be approved until the source loads: " + err.Error()
		} else {
			items = program.Plan(plan.Options{MinScore: config.HealScore})
		}
	}
	b.setCards(makeCards(evidence, items, config.HealScore))
	s.writes = slices.DeleteFunc(s.writes, func(w *write) bool { return w.overtaken(&b) })
	return s.publish(b)
}

// publish makes a board the current one, with the decisions and writes as they are now.
func (s *Session) publish(b board) error {
	decisions, err := s.ledger.read()
	if err != nil {
		return err
	}
	b.setDecisions(decisions, s.writes)
	s.board.Store(&b)
	return nil
}
