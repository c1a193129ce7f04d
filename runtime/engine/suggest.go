package engine

import (
	"errors"
	"fmt"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
)

// A Suggestion is a candidate for a locator, found without acting.
type Suggestion struct {
	Locator locator.Chain
	sidecar.Candidate
}

// Suggest ranks candidates for the call's locator. It needs no Send, and leaves no trace in the sidecar.
func (e *Engine) Suggest(call Call) ([]Suggestion, error) {
	a := e.newAttempt(call)
	if call.InHandler {
		return nil, errors.New("healfix: a page cannot be searched from an event handler")
	}
	if !call.Test.open(a.config) {
		return nil, errors.New("healfix: the test has ended, or its baseline cannot be read")
	}
	a.kind, a.stored = kind{acts: true, waits: true}, call.Chain.MapText(call.Test.hide)
	a.site, a.round = &site{entry: &entry{key: a.stored.String()}}, a.config.Rounds
	a.locked(func() {
		if known := call.Test.journal.entries[a.site.key]; known != nil {
			a.site.entry = known
		}
	})
	f, err := a.find()
	if err != nil {
		return nil, fmt.Errorf("healfix: %w", err)
	}
	f.complete(1)
	var suggestions []Suggestion
	for _, o := range f.options {
		if len(o.chains) > 0 {
			suggestions = append(suggestions, Suggestion{o.chains[0], o.Candidate})
		}
	}
	return suggestions, nil
}
