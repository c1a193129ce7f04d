package engine

import (
	"fmt"
	"time"

	"github.com/healfix/healfix/internal/sidecar"
)

// event returns what all of an attempt's events have in common.
func (a *attempt) event(outcome sidecar.Outcome, f *finding) sidecar.Event {
	event := sidecar.Event{
		Outcome: outcome, Call: a.Method, Stack: a.Stack, Locator: a.stored, Page: a.look.Page.Path,
		Failure: a.failure, Method: sidecar.ByNone, Steps: a.steps, Gate: a.gate, Duration: time.Since(a.started), After: a.after,
	}
	for _, step := range a.steps {
		event.Rounds = max(event.Rounds, step.Round)
	}
	print := a.printFor(a.look.Page)
	if f != nil {
		event.Page, event.Candidates, event.Unproven, event.Chosen, event.Save = f.page.Path, f.stored(), f.unproven, f.chosen, f.save
		print = f.print
	}
	if print != nil {
		event.Recorded, event.Before = &print.Element, a.savedPicture(print)
	}
	return event
}

func (a *attempt) emit(event sidecar.Event) { a.Test.emit(event, a.config.Quiet) }

// emitOnce leaves out an event that says what this call site has said before, as in a loop.
func (a *attempt) emitOnce(event sidecar.Event) {
	if a.first(fmt.Sprint(event.Outcome, event.Page, event.Unproven, event.Replacement())) {
		a.emit(event)
	}
}

// first reports whether the call site has not done something yet.
func (a *attempt) first(what string) (first bool) {
	a.locked(func() {
		if first = !a.site.told[what] && len(a.site.told) < maxSites; first {
			if a.site.told == nil {
				a.site.told = map[string]bool{}
			}
			a.site.told[what] = true
		}
	})
	return first
}

// emit writes an event to the sidecar, the statistics and the test's log.
func (t *Test) emit(event sidecar.Event, quiet bool) {
	event.TestID, event.Time = t.id, time.Now()
	t.mu.Lock()
	switch event.Outcome {
	case sidecar.Healed, sidecar.Followed, sidecar.Recovered:
		t.helped = true
	}
	switch event.Outcome {
	case sidecar.Healed, sidecar.Review, sidecar.Voided:
		t.keepsBaseline = t.keepsBaseline || event.Recorded != nil
	}
	t.mu.Unlock()
	t.engine.stats.count(event)
	if event.Outcome == sidecar.Fault || !quiet && event.Outcome != sidecar.Brittle {
		t.say(line(event))
	}
	if err := t.log.Event(event); err != nil {
		t.say(err.Error())
	}
}

// pendingEvents returns the events that no later visit has cleared. If the test passed, a miss mattered only
// if there was a candidate, or if the test went through a list that is no longer there.
func (t *Test) pendingEvents(verdict sidecar.Verdict) (events []sidecar.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range t.journal.order {
		if s.pending == nil {
			continue
		}
		event := *s.pending
		if verdict == sidecar.Passed && (event.Outcome == sidecar.Refused || event.Outcome == sidecar.Review) {
			if s.matched || event.Recorded == nil || event.Outcome == sidecar.Refused && !kinds[event.Call].list {
				continue
			}
			if event.Outcome == sidecar.Refused {
				event.Outcome, event.Reason = sidecar.Stale, "the test passed on an empty list; "+event.Reason
			}
		}
		events = append(events, event)
	}
	return events
}

// line says where, what, how sure and why.
func line(event sidecar.Event) string {
	text := headline(event)
	if len(event.Stack) > 0 {
		text = event.Stack[0].String() + ": " + text
	}
	return text + ": " + event.Reason
}

func headline(event sidecar.Event) string {
	text := string(event.Outcome)
	if len(event.Locator) > 0 {
		text += " " + event.Locator.String()
	}
	if event.Outcome == sidecar.Refused || event.Outcome == sidecar.Recovered || len(event.Candidates) == 0 {
		return text
	}
	to := event.Best().Element.Summary()
	if replacement := event.Replacement(); replacement != nil {
		to = replacement.String()
	}
	return fmt.Sprintf("%s -> %s (score %d)", text, to, event.Best().Score)
}
