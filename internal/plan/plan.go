// Package plan turns what test runs have learnt about locators into edits of the source. It is the one planner
// behind healvet's fixes, healfix diff and apply, the review page and the bot.
//
// It works in four steps. It finds the call that made each link of each recorded locator (locate.go), follows the
// call's arguments to the literals that spell them (trace.go), words each verified fix as edits of those literals
// or calls (propose.go), and picks edits on which every recorded use of the same source agrees (agree.go).
package plan

import (
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/sidecar"
)

// Options choose among the events.
type Options struct {
	// MinScore is the least score of a heal that is fixed unasked; 0 is the default of 90.
	MinScore int
	// Only, unless empty, limits the plan to the events with these ids, and has them fixed even if they wait for review.
	Only []string
	// Choices holds fixes that a person chose, by event id. They count as proven.
	Choices map[string]locator.Fix
	// Harden plans for the brittle locators that work, instead of the broken ones.
	Harden bool
}

// Status says what an item is.
type Status string

// The statuses of items.
const (
	Fixable      Status = "fixable"       // Edits holds a proven fix
	Review       Status = "review"        // there is a candidate, and a person must judge it
	Blocked      Status = "blocked"       // the fix is proven, but cannot be written safely
	Stale        Status = "stale"         // the locator was changed after the run
	Done         Status = "done"          // the source already holds the fix
	Drifted      Status = "drifted"       // the locator matches another element than it did
	StaleAbsence Status = "stale absence" // an absence check passes on a broken locator
	Unproven     Status = "unproven"      // spelt like a healed locator, but no run ties it to that element
)

// A Place is an expression in the source.
type Place struct {
	// File is an absolute path, and [Start, End) are bytes.
	File       string
	Start, End int
	Line       int
}

// An Item is one finding, at one place in the source.
type Item struct {
	// Events are those that the item is about. An Unproven item has the heal of the locator that it resembles.
	Events []sidecar.Event
	Status Status
	// Place is the expression to point at. Where that was not found, it has only the recorded file and line.
	Place
	// Via holds the calls that lead to it, innermost first.
	Via []Place
	// Old and New are the links that change; New is empty without a candidate.
	Old, New string
	// Message is one lower-case line that names both.
	Message string
	// Edits are set for a Fixable item. They compile without those of any other item.
	Edits []patch.Edit
}
