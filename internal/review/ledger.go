package review

import (
	"reflect"
	"slices"

	"github.com/healfix/healfix/internal/sidecar"
)

// A ledger keeps decisions: in the sidecar, or with learning off only until the session ends.
type ledger struct {
	store    *sidecar.Store
	learning bool
	unsaved  []sidecar.Decision
}

func (l *ledger) read() ([]sidecar.Decision, error) {
	if l.learning {
		return l.store.Decisions()
	}
	return l.unsaved, nil
}

func (l *ledger) add(decisions []sidecar.Decision) error {
	if l.learning {
		return l.store.Decide(decisions...)
	}
	l.unsaved = slices.Concat(l.unsaved, decisions)
	return nil
}

func (l *ledger) remove(decisions []sidecar.Decision) error {
	if l.learning {
		return l.store.Undecide(decisions...)
	}
	l.unsaved = slices.DeleteFunc(slices.Clone(l.unsaved), func(kept sidecar.Decision) bool {
		return slices.ContainsFunc(decisions, func(decision sidecar.Decision) bool { return reflect.DeepEqual(decision, kept) })
	})
	return nil
}
