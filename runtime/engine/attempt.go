package engine

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/probe"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

const (
	// leastTime is what a call gets to run once its element is there, however late that is.
	leastTime = 250 * time.Millisecond
	// mostPatience bounds the wait for one reply of the page.
	mostPatience = 30 * time.Second
)

// An attempt is one call on its way through the engine.
type attempt struct {
	Call
	engine *Engine
	config *config
	kind   kind
	probe  probe.Probe
	// stored is the chain with its masks, as it may be written down.
	stored locator.Chain
	site   *site
	visit  int

	started time.Time
	// deadline is zero for a call with no limit.
	deadline time.Time
	// look is the latest look at the original locator, with its masks.
	look probe.Look
	// seen is the print to record if the call succeeds.
	seen *sidecar.Print
	// side is an event about a locator that works.
	side *sidecar.Event
	climb
}

// A route is how the real call is made. The zero route is the original locator with its own timeout.
type route struct {
	chain locator.Chain
	limit time.Duration
	// heal is set when the route leaves the original locator.
	heal *finding
	// perform stands in for the call, where no locator reaches the target.
	perform func() error
}

// Do makes the call, healing it where the contract allows.
func (e *Engine) Do(call Call) (any, error) {
	a, ok := e.begin(call)
	if !ok {
		a.noteTyped(strategies.Element{})
		return call.Send(nil, 0)
	}
	var r route
	a.contain(func() { r = a.choose() })
	sent := time.Now()
	result, err := a.send(r)
	a.contain(func() { err = a.conclude(r, result, err, time.Since(sent)) })
	return result, err
}

// begin is false for a call that is sent as it is.
func (e *Engine) begin(call Call) (*attempt, bool) {
	a := e.newAttempt(call)
	k, known := kindOf(call)
	a.kind = k
	if !known || call.InHandler || a.config.leavesOut(call.Test.id.Test, call.Chain) || !call.Test.open(a.config) {
		return a, false
	}
	if !plainWord(a.typedValue()) {
		a.noteTyped(strategies.Element{})
	}
	if a.kind.activates {
		a.probe.Activation = int(e.activations.Add(1))
	}
	if a.kind.waits && call.Timeout > 0 {
		a.deadline = a.started.Add(call.Timeout)
	}
	a.stored = call.Chain.MapText(call.Test.hide)
	a.locked(func() {
		if a.site = call.Test.journal.visit(a.stored.String(), call.Method, call.Stack); a.site != nil {
			a.visit = a.site.visits
		}
	})
	return a, a.site != nil
}

func (e *Engine) newAttempt(call Call) *attempt {
	a := &attempt{Call: call, engine: e, config: call.Page.config(), started: time.Now()}
	a.probe = probe.Probe{
		Frame: call.Frame, TestIDAttribute: cmp.Or(a.config.TestIDAttribute, call.Page.tab.TestIDAttribute()),
		Fresh:    func() bool { return !call.Page.probed.Swap(true) },
		Patience: func() time.Duration { return min(max(a.left(), 2*time.Second), mostPatience) },
	}
	return a
}

// choose looks at the page, and waits and heals as far as the call allows.
func (a *attempt) choose() route {
	answered := a.lookAgain()
	switch {
	case !answered:
		return route{limit: a.limitFrom(time.Now())}
	case a.kind.absence || a.site.provesAbsence():
		return a.chooseForAbsence()
	case a.works():
		a.meet()
		return route{}
	case a.look.Count > 1:
		a.failure = severalMatches
	default:
		a.failure = noMatch
	}
	if r, ok := a.repeat(); ok {
		return r
	}
	if !a.kind.waits {
		return a.glance()
	}
	return a.ladder()
}

// lookAgain reads the original's matches. An error, as from a missing frame or a navigation, counts as no match.
func (a *attempt) lookAgain() (answered bool) {
	var unknown bool
	a.locked(func() { unknown = len(a.site.past.Prints)+len(a.site.recent) == 0 })
	look, err := a.lookAt(a.Chain, unknown && !a.kind.absence)
	a.look = look
	return !errors.Is(err, probe.ErrUnanswered)
}

func (a *attempt) lookAt(chain locator.Chain, full bool) (probe.Look, error) {
	focus := probe.Focus{Full: full, List: a.kind.list}
	frames, inner := respell.SplitFrames(chain)
	if full {
		focus.Names = respell.AnchorNames(inner)
	}
	look, err := a.probe.Look(chain, focus)
	if err == nil && look.Count == 0 && len(frames) > 0 {
		look, err = a.probe.Document(frames).Look()
	}
	look.MapText(a.Test.hide)
	return look, err
}

// works reports whether the last look found what Playwright needs to go on.
func (a *attempt) works() bool {
	return a.look.Count == 1 || a.look.Count > 1 && (a.kind.list || a.FirstMatch)
}

// send makes the real call, once.
func (a *attempt) send(r route) (any, error) {
	field := a.look.Element
	if r.heal != nil {
		field = r.heal.best().Element
		defer a.Page.tab.Step("healfix: " + headline(sidecar.Event{Outcome: sidecar.Healed, Locator: a.stored, Candidates: r.heal.stored()}))()
	}
	a.noteTyped(field)
	if a.kind.acts {
		defer a.Page.stir()
	}
	if r.perform != nil {
		return nil, r.perform()
	}
	defer a.revealWhilePending(r)()
	return a.Send(r.chain, r.limit)
}

// conclude records and reports the call, and returns its error with what the engine can add.
func (a *attempt) conclude(r route, result any, err error, took time.Duration) error {
	if r.heal != nil || len(a.steps) > 0 {
		a.steps = append(a.steps, sidecar.Step{Round: a.round, Name: "act", Error: a.errorText(err), Duration: took})
	}
	if r.heal != nil {
		return a.reportHeal(r.heal, err)
	}
	if a.kind.waits && !a.kind.acts {
		a.meetAfter(took, err == nil)
	}
	// A call that waited and succeeded has found its element, whatever the last look saw.
	found := !a.kind.absence && !foundNothing(a.Call, result) && (a.works() || a.kind.waits && err == nil)
	if !a.kind.acts && found && err == nil {
		a.pictureBefore() // only now, or what the check waits for could come and go meanwhile
	}
	a.record(found, err == nil)
	switch {
	case a.kind.absence || a.site.provesAbsence() && !found:
		return err
	case err == nil && found:
		a.reportRecovery()
		return nil
	}
	return a.reportRefusal(err)
}

// contain turns a panic of healfix's own into a report.
func (a *attempt) contain(step func()) {
	defer func() {
		if cause := recover(); cause != nil {
			a.fault(fmt.Errorf("panic: %v", cause))
		}
	}()
	step()
}

func (a *attempt) fault(err error) {
	if err != nil {
		a.emit(sidecar.Event{Outcome: sidecar.Fault, Call: a.Method, Stack: a.Stack, Locator: a.stored, Reason: a.Test.hide(err.Error())})
	}
}

// locked runs with the test's journal to itself.
func (a *attempt) locked(run func()) {
	a.Test.mu.Lock()
	defer a.Test.mu.Unlock()
	run()
}

// left is the time until the call's timeout.
func (a *attempt) left() time.Duration {
	if a.deadline.IsZero() {
		return time.Hour
	}
	return time.Until(a.deadline)
}

// limitFrom is the timeout for a real call that could have begun at a time.
func (a *attempt) limitFrom(begun time.Time) time.Duration {
	if a.deadline.IsZero() {
		return 0
	}
	return max(a.deadline.Sub(begun), min(leastTime, a.Timeout))
}

// share is a part of the call's timeout, but no more than most.
func (a *attempt) share(part float64, most time.Duration) time.Duration {
	if a.deadline.IsZero() {
		return most
	}
	return min(most, time.Duration(part*float64(a.Timeout)))
}

func (a *attempt) setsOwnTimeout() bool { return a.Options["Timeout"] != nil }

// mayChange reports whether the mode lets the engine alter a call or a page.
func (a *attempt) mayChange() bool { return a.config.Mode != settings.Suggest && !a.unattended }
