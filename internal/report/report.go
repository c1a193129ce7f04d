// Package report tells what happened in a set of test runs: as text, JSON, Markdown, HTML or GitHub annotations.
package report

import (
	"cmp"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
)

// version is that of the JSON form.
const version = 1

// A Report is what every format shows.
type Report struct {
	Version int    `json:"version"`
	Totals  Totals `json:"totals"`
	Items   []Item `json:"items"`
}

// An Item is one thing to tell: an event, or the same event at one place in several tests.
type Item struct {
	Kind Kind `json:"kind"`
	// File, relative to the module root, and Line are those of the call.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Call string `json:"call,omitempty"`
	Page string `json:"page,omitempty"`
	Old  string `json:"old,omitempty"`
	// New is the replacement, or the best candidate where the call was not healed.
	New string `json:"new,omitempty"`
	// Score is the lowest among the tests; nil when there was no candidate.
	Score  *int           `json:"score,omitempty"`
	Reason string         `json:"reason,omitempty"`
	Cause  sidecar.Cause  `json:"cause,omitempty"`
	Method sidecar.Method `json:"method,omitempty"`
	// Held says why a heal is not applied unasked.
	Held  string `json:"held,omitempty"`
	Tests []Test `json:"tests"`

	// first is the event of the first test.
	first sidecar.Event
}

// A Test is one that met an item.
type Test struct {
	sidecar.TestID
	Verdict sidecar.Verdict `json:"verdict,omitempty"`
	Event   string          `json:"event"`
}

// New reports on the runs. Heals from healScore up may be applied unasked, and decisions settle those that waited.
func New(runs []sidecar.TestRun, decisions []sidecar.Decision, healScore int) Report {
	r := Report{Version: version, Totals: Tally(runs), Items: []Item{}}
	type identity struct {
		kind                       Kind
		line                       int
		file, call, old, new, held string
	}
	index := map[identity]int{}
	for _, run := range runs {
		for _, event := range run.Events {
			item := newItem(event, decisions, healScore)
			key := identity{item.Kind, item.Line, item.File, item.Call, item.Old, item.New, item.Held}
			if item.Kind == Fault {
				key = identity{kind: Fault, held: item.Reason} // a full disk is told once
			}
			if i, known := index[key]; known {
				r.Items[i].absorb(item)
			} else {
				index[key], r.Items = len(r.Items), append(r.Items, item)
			}
		}
	}
	slices.SortStableFunc(r.Items, func(a, b Item) int {
		return cmp.Or(cmp.Compare(a.Kind.rank(), b.Kind.rank()), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return r
}

func newItem(event sidecar.Event, decisions []sidecar.Decision, healScore int) Item {
	item := Item{
		Call: event.Call, Page: event.Page, Old: event.Locator.String(),
		Reason: event.Reason, Cause: event.Cause, Method: event.Method,
		Tests: []Test{{event.TestID, event.Verdict, event.ID}}, first: event,
	}
	item.Kind, item.Held = Classify(event, decisions, healScore)
	if len(event.Stack) > 0 {
		item.File, item.Line = event.Stack[0].File, event.Stack[0].Line
	}
	if len(event.Candidates) > 0 {
		item.New = candidateName(event.Locator, event.Best())
	}
	if best := event.Best(); len(event.Candidates) > 0 && item.Kind != Brittle {
		item.Score = &best.Score
		if item.Reason == "" && len(best.Reasons) > 0 {
			item.Reason = best.Reasons[0]
		}
	}
	return item
}

func (item *Item) absorb(other Item) {
	if item.Score != nil && other.Score != nil && *other.Score < *item.Score {
		item.Score = other.Score
	}
	// Runs come sorted by test, so a repeat is the last one.
	if item.Tests[len(item.Tests)-1].TestID != other.Tests[0].TestID {
		item.Tests = append(item.Tests, other.Tests[0])
	}
}

// candidateName is the locator that reaches a candidate or, without one, what it looks like.
func candidateName(old locator.Chain, candidate sidecar.Candidate) string {
	if len(candidate.Fixes) > 0 && candidate.Fixes[0].Fits(old) {
		return candidate.Fixes[0].Apply(old).String()
	}
	return withoutPlace(candidate.Element)
}

// Count returns how many items are of one of the kinds.
func (r Report) Count(kinds ...Kind) int {
	count := 0
	for _, item := range r.Items {
		if slices.Contains(kinds, item.Kind) {
			count++
		}
	}
	return count
}
