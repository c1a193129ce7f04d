// Package browser is the little that healfix needs from a browser. Package heal implements it on playwright-go.
package browser

import (
	"time"

	"github.com/healfix/healfix/internal/locator"
)

// A Frame is where a locator chain starts: a page's main frame, or a child frame. No method changes the page.
type Frame interface {
	// Evaluate calls a JavaScript function with arg.
	Evaluate(function string, arg any) (any, error)
	// EvaluateAll calls a JavaScript function with the chain's current matches and arg. It does not wait.
	EvaluateAll(chain locator.Chain, function string, arg any) (any, error)
	// WaitAttached waits until the chain matches at least one element. A timeout of 0 is no limit.
	WaitAttached(chain locator.Chain, timeout time.Duration) error
}

// A Page is a tab.
type Page interface {
	Main() Frame
	Closed() bool
	// Requests returns how many document, script, fetch and XHR requests are in flight,
	// and when one last began or ended.
	Requests() (pending int, lastChange time.Time)
	// TestIDAttribute is the attribute that GetByTestId reads.
	TestIDAttribute() string
	// Step shows what follows as a named step in Playwright's trace, if one is being taken.
	Step(name string) (end func())
	// Screenshot pictures the viewport.
	Screenshot(options Shot) ([]byte, error)
	// Box is the place of the chain's first match in the viewport's CSS pixels, through any frames.
	// The chain starts at from.
	Box(from Frame, chain locator.Chain) (Rect, error)

	BringToFront() error
	// Click takes the viewport's CSS pixels.
	Click(x, y float64) error
	Press(key string) error
	Type(text string) error
}

// Shot says how to take a screenshot.
type Shot struct {
	// JPEG asks for a small image in CSS pixels rather than a PNG in device pixels.
	JPEG bool
	// Mask lists what to paint over, from the main frame.
	Mask    []locator.Chain
	Timeout time.Duration
}

// A Rect is a rectangle in CSS pixels.
type Rect struct{ X, Y, W, H float64 }
