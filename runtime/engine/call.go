package engine

import (
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/browser"
)

// A Call is one use of a locator: an action, a read, a wait or an assertion.
type Call struct {
	Test *Test
	Page *Page
	// Frame is where Chain starts. The same frame is always the same value.
	Frame browser.Frame
	Chain locator.Chain
	// Stack is where the method was called.
	Stack locator.Stack

	// Method is playwright-go's name, such as "Click", "WaitForSelector" or "ToHaveText".
	Method string
	// Args are the positional arguments, without the selector and the options.
	// SelectOption's are its values and labels, as strings.
	Args []any
	// Options holds the option fields that are set, with pointers followed and enums as strings.
	Options map[string]any
	// Negated is set for an assertion under Not.
	Negated bool
	// FirstMatch is set for a selector method that takes the first of several matches.
	FirstMatch bool
	// InHandler is set on playwright-go's dispatch goroutine, as in an event handler. Replies reach no other
	// goroutine until the handler returns, so the engine sends such a call directly.
	InHandler bool
	// Timeout is the limit in force, from the call, the assertions, the page or the context; 0 is none.
	Timeout time.Duration

	// Send makes the real call. A nil chain is the original locator, and a timeout of 0 the original timeout.
	// Its error names the original timeout either way. The engine may call it from another goroutine,
	// and may abandon a read that is still waiting. The engine sends an action at most once.
	Send func(chain locator.Chain, timeout time.Duration) (any, error)
}
