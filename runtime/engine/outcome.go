package engine

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/plain"
	"github.com/healfix/healfix/strategies"
)

// mostNamed is how many candidates an error names.
const mostNamed = 3

// explained is playwright-go's error with what healfix can add.
type explained struct {
	err  error
	note string
}

func (e *explained) Error() string { return e.err.Error() + "\n" + e.note }

func (e *explained) Unwrap() error { return e.err }

func explain(err error, event sidecar.Event) error {
	if err == nil {
		return nil
	}
	lines := []string{"healfix: " + plain.Line(headline(event)+": "+event.Reason)}
	if event.Outcome == sidecar.Refused || event.Outcome == sidecar.Review {
		for _, c := range event.Candidates[:min(len(event.Candidates), mostNamed)] {
			lines = append(lines, plain.Line(fmt.Sprintf("  candidate: %s, score %d: %s", c.Element.Summary(), c.Score, firstReason(c.Candidate))))
		}
	}
	return &explained{err, strings.Join(lines, "\n")}
}

func firstReason(c strategies.Candidate) string {
	if len(c.Reasons) == 0 {
		return ""
	}
	return c.Reasons[0]
}

func (a *attempt) reportHeal(f *finding, err error) error {
	event := a.event(sidecar.Healed, f)
	event.Method, event.Cause = f.method, sidecar.SelectorDrift
	event.Reason = strings.Join(f.best().Reasons[:min(len(f.best().Reasons), 2)], "; ")
	switch {
	case f.followed:
		event.Outcome, event.Reason = sidecar.Followed, "the locator was healed before"
	case a.failure == severalMatches:
		event.Cause = sidecar.Ambiguous
	}
	if err != nil && !a.site.provesAbsence() {
		event.Unproven = "the call failed on the replacement"
	}
	a.locked(func() { a.site.pending, a.site.refused = nil, false })
	if err != nil && a.setsOwnTimeout() {
		a.locked(func() { a.site.pending = &event })
	} else {
		a.emitOnce(event)
	}
	return explain(err, event)
}

// reportRecovery tells of a call that the original got through after a reveal.
func (a *attempt) reportRecovery() {
	if a.revealed == "" {
		return
	}
	event := a.event(sidecar.Recovered, nil)
	event.Method, event.Cause, event.Reason, event.After = sidecar.ByDOM, sidecar.Timing, a.Test.hide(a.revealed), nil
	if a.failure == covered || a.gate != "" {
		event.Cause = sidecar.Obstruction
	}
	a.emitOnce(event)
}

// reportRefusal explains a call that failed, or found nothing, because of its locator or of a layer over its element.
func (a *attempt) reportRefusal(err error) error {
	recorded := a.printFor(a.look.Page) != nil
	broken := a.failure == noMatch && a.look.Count == 0 || a.failure == severalMatches && a.look.Count > 1
	switch {
	case a.obstacle != "" && err != nil && !broken:
		event := a.event(sidecar.Refused, nil)
		event.Cause, event.Reason = sidecar.Obstruction, a.obstacle
		a.emitOnce(event)
		return explain(err, event)
	case !broken || a.Page.tab.Closed() || !recorded && (!a.kind.waits || a.setsOwnTimeout()):
		return err
	case a.kind.waits && a.lookAgain() && a.works():
		return err // it came late, and the call failed for another reason
	case a.kind.waits:
		if now := a.sample(); a.last == nil || now.state != a.lastState {
			a.findAgain(now.state)
		}
	case len(a.steps) == 0:
		return err // this poll did not search
	}

	// A poll or a short try may well succeed next time.
	final := recorded && a.kind.waits && !a.setsOwnTimeout()
	if a.last != nil && final {
		a.last.complete(1)
	} else if a.last != nil {
		a.last.complete(a.config.ReviewScore)
	}
	if a.sure(a.last) && a.gate == "" && a.mayChange() {
		a.closing = a.started // the time ran out before the gate, and one sample tells whether it would have held
		a.passGate(a.last, 1)
	}
	event := a.refusal()
	if final || event.Outcome == sidecar.Review {
		a.pictureRefusal(&event)
	}
	a.locked(func() {
		if a.site.refused = a.site.refused || final; !final {
			a.site.pending = &event
		}
	})
	if final {
		a.emitOnce(event)
	}
	return explain(err, event)
}

var causes = map[strategies.Doubt]sidecar.Cause{
	strategies.DoubtNone: sidecar.SelectorDrift, strategies.DoubtReworded: sidecar.SelectorDrift,
	strategies.DoubtAmbiguous: sidecar.Ambiguous, strategies.DoubtWrongPage: sidecar.WrongPage,
}

// refusal returns the event for a last finding that did not get the call through.
func (a *attempt) refusal() sidecar.Event {
	f := a.last
	event, best := a.event(sidecar.Refused, f), f.best()
	event.Cause, event.Unproven = sidecar.ElementGone, ""
	switch {
	case a.trouble != nil:
		event.Reason = a.errorText(a.trouble)
	case f == nil:
		event.Reason = "finding again is switched off"
	case f.print != nil && !strategies.SamePage(f.print.Page, f.page) && best.Score < a.config.ReviewScore:
		event.Cause, event.Reason = sidecar.WrongPage, fmt.Sprintf("it was recorded on %s, and this is %s", f.print.Page, f.page)
	case len(f.options) == 0:
		event.Reason = "nothing on the page is like it"
	case a.sure(f) && a.gate != "" && a.gate != gatePassed:
		event.Cause, event.Reason = sidecar.Obstruction, fmt.Sprintf("%s is the element, but %s", best.Element.Summary(), cmp.Or(a.obstacle, a.gate))
	case a.sure(f) && (a.config.Mode != settings.Auto):
		event.Outcome, event.Cause, event.Reason = sidecar.Review, sidecar.SelectorDrift, "it would be healed in auto mode"
	case a.sure(f):
		event.Outcome, event.Cause, event.Reason = sidecar.Review, sidecar.Timing, "it was not ready in time"
	default:
		event.Cause, event.Reason = cmp.Or(causes[best.Doubt], sidecar.ElementGone), firstReason(best.Candidate.Candidate)
		if best.Score >= a.config.ReviewScore {
			event.Outcome, event.Cause = sidecar.Review, cmp.Or(causes[best.Doubt], sidecar.SelectorDrift)
		} else if best.Doubt == strategies.DoubtUnlike || best.Score < faintScore {
			event.Cause, event.Reason = sidecar.ElementGone, "nothing on the page is enough like it"
		}
	}
	if a.failure == severalMatches {
		event.Cause = sidecar.Ambiguous
	}
	if a.ocrTrouble != nil {
		event.Reason += "; " + a.Test.hide(a.ocrTrouble.Error())
	}
	return event
}
