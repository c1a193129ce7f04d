package engine

import (
	"slices"
	"sync"
	"time"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

// maxWatches bounds the heals of one test and of one page that are checked again at its end.
const maxWatches = 200

// A watch voids a heal whose original turns up after all.
type watch struct {
	// attempt is a copy, since the watch outlives the call.
	attempt attempt
	healed  *finding
	mu      sync.Mutex
	over    bool
}

// watchForOriginal checks on the original when it arrives, when the page closes and when the test ends.
func (a *attempt) watchForOriginal(f *finding) {
	if a.failure != noMatch || !a.first("watch "+f.doc) {
		return
	}
	w := &watch{attempt: *a, healed: &finding{doc: f.doc, page: f.page, print: f.print, options: slices.Clone(f.options)}}
	w.attempt.climb = climb{failure: a.failure}
	w.attempt.probe.Activation = 0
	w.attempt.probe.Patience = func() time.Duration { return 2 * time.Second }
	a.locked(func() { a.Test.watches = append(a.Test.watches[max(0, len(a.Test.watches)+1-maxWatches):], w) })
	a.Page.mu.Lock()
	a.Page.watches = append(a.Page.watches[max(0, len(a.Page.watches)+1-maxWatches):], w)
	a.Page.mu.Unlock()

	arrival := a.arrival
	if arrival == nil {
		arrival = w.attempt.awaitOriginal()
	}
	go func() {
		if <-arrival.done(); arrival.err == nil {
			w.check()
		}
	}()
}

func (w *watch) check() {
	w.mu.Lock()
	defer w.mu.Unlock()
	a, f := &w.attempt, w.healed
	var ended bool
	a.locked(func() { ended = a.Test.ended })
	if w.over || ended || a.Page.tab.Closed() {
		return
	}
	a.contain(func() {
		look, err := a.lookAt(a.Chain, false)
		if err != nil || look.Count == 0 || look.Doc != f.doc {
			return
		}
		a.look = look
		if w.over = w.turnedUp(); w.over {
			w.void()
		}
	})
}

// turnedUp tells the late original from an element of a later view that the same locator happens to match.
func (w *watch) turnedUp() bool {
	a, f := &w.attempt, w.healed
	if a.look.Ref == f.best().Element.Ref || f.print != nil && strategies.Same(f.print.Element, a.look.Element) && !w.expectedLater() {
		return true
	}
	frames, _ := respell.SplitFrames(a.Chain)
	return !w.expectedLater() && strategies.SamePage(f.page, a.look.Page) && a.probe.Document(frames).Connected(f.best().Element.Ref)
}

// expectedLater reports whether the baseline has the locator meet this element at another point of the test.
func (w *watch) expectedLater() bool {
	a := &w.attempt
	for i := range a.site.past.Prints {
		print := &a.site.past.Prints[i]
		if print != w.healed.print && strategies.Same(print.Element, a.look.Element) && strategies.SamePage(print.Page, a.look.Page) {
			return w.healed.print == nil || !strategies.Same(w.healed.print.Element, a.look.Element) || !strategies.SamePage(w.healed.page, a.look.Page)
		}
	}
	return false
}

func (w *watch) void() {
	a := &w.attempt
	key := a.Chain.String()
	a.engine.precedents.replace(func(p precedent) bool { return p.key == key })
	event := a.event(sidecar.Voided, w.healed)
	event.Cause = sidecar.Timing
	if a.look.Ref == w.healed.best().Element.Ref {
		event.Reason = "the original came to match the same element, so the locator needs no fix"
		a.emit(event)
		return
	}
	event.Reason = "the original turned up later as " + a.look.Element.Summary() + ", so the call went to another element"
	a.Test.emit(event, true)
	a.Test.fail(line(event))
}
