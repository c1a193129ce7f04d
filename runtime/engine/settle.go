package engine

import (
	"fmt"
	"time"

	"github.com/healfix/healfix/runtime/probe"
	"github.com/healfix/healfix/runtime/respell"
)

const (
	// quietTime is how long a page must rest to count as settled.
	quietTime = 200 * time.Millisecond
	tick      = 50 * time.Millisecond
)

// calm is how long a page has been at rest. It outlives a call, so that a second heal on a resting page does not wait again.
type calm struct {
	state string
	since time.Time
}

// A sample is one reading of a page's activity.
type sample struct {
	probe.Activity
	// state differs once the document has changed.
	state string
	// unrest is how much longer the page must rest.
	unrest time.Duration
	// loads is set while content is on its way.
	loads bool
}

func (a *attempt) sample() sample {
	frames, _ := respell.SplitFrames(a.Chain)
	activity, err := a.probe.Document(frames).Activity()
	if err != nil && len(frames) > 0 {
		activity, err = a.probe.Document(nil).Activity()
	}
	s := sample{Activity: activity, state: fmt.Sprint(activity.Doc, "+", activity.Changes)}
	pending, lastRequest := a.Page.tab.Requests()
	if !a.config.reveals("network") {
		pending, lastRequest = 0, time.Time{}
	}
	s.loads = pending > 0 || activity.Loading || activity.Busy

	a.Page.mu.Lock()
	defer a.Page.mu.Unlock()
	c := &a.Page.calm
	if err != nil || s.loads || s.state != c.state || activity.Animating && a.config.reveals("animation") {
		c.state, c.since = s.state, time.Now()
	}
	s.unrest = quietTime - min(time.Since(c.since), time.Since(lastRequest))
	return s
}

// settle waits for the page to rest, or for the limit if it never does. It is false when the wait for the original is over.
func (a *attempt) settle(limit time.Duration) (sample, bool) {
	end := time.Now().Add(max(limit, quietTime))
	for {
		s := a.sample()
		if s.unrest <= 0 || time.Now().After(end) {
			return s, a.pause(0)
		}
		if !a.pause(min(s.unrest, tick)) {
			return s, false
		}
	}
}

// pause sleeps, and is false as soon as the original is there or the ladder's time is up.
func (a *attempt) pause(d time.Duration) bool {
	if !a.closing.IsZero() {
		d = min(d, time.Until(a.closing))
	}
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-a.arrival.done():
	case <-timer.C:
	}
	return !a.arrival.came() && (a.closing.IsZero() || time.Now().Before(a.closing))
}

// An arrival is Playwright's own wait for the original. It outlasts the call, to void a heal that came too early.
// It also ends if the selector is invalid or the page closes.
type arrival struct {
	over chan struct{}
	// at and err are set once over is closed.
	at  time.Time
	err error
}

func (a *attempt) awaitOriginal() *arrival {
	w := &arrival{over: make(chan struct{})}
	go func() {
		defer close(w.over)
		a.contain(func() { w.err = a.Frame.WaitAttached(a.Chain, 2*a.Timeout) })
		w.at = time.Now()
	}()
	return w
}

// done never fires for a nil arrival.
func (w *arrival) done() <-chan struct{} {
	if w == nil {
		return nil
	}
	return w.over
}

func (w *arrival) came() bool {
	select {
	case <-w.done():
		return true
	default:
		return false
	}
}
