// Package ocr acts on controls that are on the screen but out of the DOM's reach: those on a canvas,
// in an image or in a closed shadow root. A helper program reads the screenshots, so tests need no cgo.
package ocr

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/ocr/wire"
)

// An Action is what to do with the text that is found.
type Action int

// The actions.
const (
	// Click clicks the text.
	Click Action = iota
	// Type replaces the content of the field that the text labels.
	Type
	// Select picks an option from the dropdown that the text labels.
	Select
)

// A Request says what to look for, and what for.
type Request struct {
	Page browser.Page
	// Texts are tried in order, then the patterns of Settings. Blanks and repeats are dropped.
	Texts  []string
	Action Action
	// Value is the text to type, or the label of the option to pick. No error holds it.
	Value string
	// Direct is set for an explicit target, which may be an ordinary element too.
	Direct bool
	// OldCanvases and OldImages rule out those surfaces, where their words stood beside the element that is sought.
	OldCanvases, OldImages bool
	// Within limits the search to a part of the viewport.
	Within *browser.Rect
	// Scroll lets Find scroll to surfaces outside the viewport, for the target and for its twins. The page
	// ends up where the target shows, or else where it stood. It has no effect together with Within.
	Scroll   bool
	Settings settings.Settings
	// Deadline, unless it is zero, ends Find or Act before the OCR timeout of Settings does.
	Deadline time.Time
}

// A Target is the one place on the screen that answers a request.
type Target struct {
	// Text is what was read there.
	Text string
	// Confidence runs from 0 to 1.
	Confidence float64
	// Box is the text, or for Type and Select the field, in the viewport.
	Box browser.Rect

	// wanted is the text that was found, and seen the screenshot that it was found on.
	wanted wire.Wanted
	seen   []byte
	// empty is set for a field that shows no text, and bare for text with no button around it.
	empty, bare bool
}

// The errors of Find and Act wrap these.
var (
	ErrUnavailable = errors.New(`OCR is not available (install Tesseract with its headers, then run "healfix doctor")`)
	ErrAmbiguous   = errors.New("OCR found more than one match")
	ErrNotFound    = errors.New("OCR found no match")
)

var errTimeout = fmt.Errorf("%w in the time it had", ErrNotFound)

// Worthwhile reports whether any frame of the page has a canvas, an image or a closed shadow root to read,
// on the screen or within reach of scrolling. It takes no screenshot.
func Worthwhile(page browser.Page) bool {
	s, err := surveyPage(page)
	return err == nil && len(s.surfaces) > 0
}

// limit returns a context that ends with the request's time.
func (r Request) limit() (context.Context, context.CancelFunc) {
	deadline := time.Now().Add(r.Settings.OCRTimeout)
	if !r.Deadline.IsZero() && r.Deadline.Before(deadline) {
		deadline = r.Deadline
	}
	return context.WithDeadline(context.Background(), deadline)
}

// pause gives the page a moment to draw, and reports whether there is time left after it.
func pause(ctx context.Context) bool {
	select {
	case <-time.After(150 * time.Millisecond):
		return true
	case <-ctx.Done():
		return false
	}
}

// soon reports whether something holds now or within a few pauses.
func soon(ctx context.Context, holds func() bool) bool {
	for attempt := 0; !holds(); attempt++ {
		if attempt == 4 || !pause(ctx) {
			return false
		}
	}
	return true
}
