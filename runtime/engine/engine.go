// Package engine decides when to record, wait, reveal, heal or refuse. It knows a browser only through package browser.
package engine

import (
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/strategies"
)

// Options are the settings, and what only Go code can add to them.
type Options struct {
	settings.Settings
	// Custom strategies join those that Settings selects.
	Custom []strategies.Strategy
	// Reveals run after the built-in reveal steps.
	Reveals []Reveal
}

// A Reveal is a user's own step of the ladder. It reports whether it changed anything.
type Reveal struct {
	Name string
	Run  func(Call) (changed bool, err error)
}

// An Engine serves one test process. It is safe for concurrent use.
type Engine struct{ options Options }

// New returns an engine for the package in the slash folder pkg of the module at root.
func New(root, pkg string, options Options) (*Engine, error) { return &Engine{options}, nil }

// Configure changes the options of the process.
func (e *Engine) Configure(change func(*Options)) error { change(&e.options); return nil }

// Do makes the call, healing it where the contract allows.
func (e *Engine) Do(call Call) (any, error) { return call.Send(nil, 0) }

// A Suggestion is a candidate for a locator, found without acting.
type Suggestion struct {
	Locator locator.Chain
	sidecar.Candidate
}

// Suggest ranks candidates for the call's locator. It needs no Send.
func (e *Engine) Suggest(call Call) ([]Suggestion, error) { return nil, nil }

// OnScreen performs the call ("Click", "Fill" or "SelectOption") on text that OCR finds. It needs no Chain or Send.
func (e *Engine) OnScreen(call Call, text string) error { return nil }

// Stats counts what the engine has done.
type Stats struct {
	Activations, Successes, Failures int
	// Rate is Successes over Activations.
	Rate float64
	// Recent holds the latest events, oldest first.
	Recent []sidecar.Event
}

// Stats returns the counts since the start or the last reset.
func (e *Engine) Stats() Stats { return Stats{} }

// ResetStats sets the counts to zero.
func (e *Engine) ResetStats() {}

// A Reporter is the part of testing.TB that the engine speaks to.
type Reporter interface {
	Log(args ...any)
	Error(args ...any)
}

// A Test is one execution of a test or subtest.
type Test struct{}

// Begin starts a test. Calls outside any test share one with an empty name, which reports on stderr.
func (e *Engine) Begin(name string, parent *Test, reporter Reporter) *Test { return &Test{} }

// End takes the test's verdict (Passed, Failed, Skipped, or empty if unknown), which it asks for
// after its own last checks, as those may fail the test. Ending twice is safe.
func (t *Test) End(verdict func() sidecar.Verdict) {}

// Typed tells of text that reached a page without a locator, as by Keyboard.Type, so that it is never stored.
func (t *Test) Typed(text string) {}

// A Page is the engine's state for one tab.
type Page struct{}

// NewPage returns the state for a tab.
func (e *Engine) NewPage(page browser.Page) *Page { return &Page{} }

// Configure changes the options for this page alone.
func (p *Page) Configure(change func(*Options)) error { return nil }

// Acted tells of input that reached the page without a locator: keyboard, mouse or an element handle.
func (p *Page) Acted() {}

// Closing is called before the page, its context or its browser is closed.
func (p *Page) Closing() {}
