package engine

import (
	"errors"
	"fmt"

	"github.com/healfix/healfix/internal/sidecar"
)

// Choose logs that the user's code has picked a suggestion for the call's locator.
// It returns the event's id, by which the fix can be applied, and the sidecar's folder.
func (e *Engine) Choose(call Call, candidate sidecar.Candidate) (id, dir string, err error) {
	t := call.Test
	if !t.open(call.Page.config()) {
		return "", "", errors.New("healfix: the test has ended, or its baseline cannot be read")
	}
	event := sidecar.Event{
		Outcome: sidecar.Review, Chosen: true, Reason: "chosen through the Go API", Method: sidecar.ByNone,
		Call: call.Method, Stack: call.Stack, Locator: call.Chain.MapText(t.hide), Candidates: []sidecar.Candidate{candidate},
	}
	event.ID = sidecar.EventID(t.id, event.Locator, event.Stack)
	if err := t.log.Event(event); err != nil {
		return "", "", fmt.Errorf("healfix: %w", err)
	}
	return event.ID, t.archive.Dir, nil
}
