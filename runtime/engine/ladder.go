package engine

import (
	"errors"
	"fmt"
	"time"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/facts"
)

// What can be wrong with an original.
const (
	noMatch        = "no match"
	severalMatches = "several matches"
	covered        = "covered"
	hidden         = "hidden"
)

var errNoFrame = errors.New("its frame is not on the page")

const (
	// firstPause lets most elements arrive before the engine spends anything on them.
	firstPause = 15 * time.Millisecond
	// patience is how long an element may simply be slow before the page is touched to reveal it.
	patience = time.Second
	// maxSteps bounds an event on a page that keeps changing.
	maxSteps = 30
)

// A climb is the state of one attempt on the ladder.
type climb struct {
	failure string
	round   int
	steps   []sidecar.Step
	arrival *arrival
	// closing is when the ladder stops, to leave the real call some time. It is zero for no limit.
	closing time.Time

	// last is the latest finding, lastState the state of the page that it is of, and trouble why there is none.
	last      *finding
	lastState string
	trouble   error
	gate      string
	after     *sidecar.Shot

	// revealed says what was done to the page, and obstacle what was left in the way.
	revealTried, scrolled bool
	revealed, obstacle    string
	stuckLayer            int
	ocrTries              int
	ocrTrouble            error
	// unattended is set when assist mode has nobody to ask, or the person has declined.
	unattended bool
}

// step logs a step of the ladder that began at a time.
func (a *attempt) step(name, detail string, began time.Time, err error) {
	if len(a.steps) < maxSteps {
		a.steps = append(a.steps, sidecar.Step{Round: a.round, Name: name, Detail: a.Test.hide(detail), Error: a.errorText(err), Duration: time.Since(began)})
	}
}

// ladder waits for the original, and meanwhile reveals, finds again, gates, and last reads the screen.
func (a *attempt) ladder() route {
	recorded := a.printFor(a.look.Page) != nil
	if !recorded {
		if r, ok := a.follow(); ok {
			return r
		}
	}
	if !a.mayChange() || !recorded && (a.setsOwnTimeout() || a.failure == severalMatches) {
		return route{}
	}
	if a.failure == noMatch {
		a.arrival = a.awaitOriginal()
	}
	if a.closing = a.deadline; recorded && !a.deadline.IsZero() {
		a.closing = a.deadline.Add(-a.share(0.2, leastTime))
	}

	limit := a.share(0.6, a.config.SettleLimit)
	for going := a.pause(firstPause); going; going = a.awaitNews() {
		began := time.Now()
		if recorded && a.lastState == "" {
			a.headStart()
		}
		now, ok := a.settle(limit)
		if !ok {
			break
		}
		if a.round == 0 {
			a.step("settle", "", began, nil)
		}
		if r, ok := a.climbRound(now, recorded); ok {
			return r
		}
		if a.failure == severalMatches || !a.mayChange() {
			break
		}
		a.round, limit = min(a.round+1, a.config.Rounds), time.Second
	}
	return a.leaveLadder(recorded)
}

// headStart searches a page that seems at rest while it still has to prove that. The finding counts only if it does.
func (a *attempt) headStart() {
	first := a.sample()
	if first.loads || first.unrest <= 0 || !a.pause(tick) {
		return
	}
	if now := a.sample(); now.state == first.state && now.unrest < first.unrest {
		if a.findAgain(now.state); a.sure(a.last) && a.config.Mode == settings.Auto {
			a.startPicture(a.last)
		}
	}
}

// credit gives back the time since began. Once a heal is in sight, healfix's own work must not be what times it out.
func (a *attempt) credit(began time.Time) {
	for _, limit := range []*time.Time{&a.deadline, &a.closing} {
		if !limit.IsZero() {
			*limit = limit.Add(time.Since(began))
		}
	}
}

// climbRound takes each step that is due.
func (a *attempt) climbRound(now sample, recorded bool) (route, bool) {
	if a.revealDue() {
		if a.revealMissing(now); a.originalIsBack() {
			return a.original(), true
		}
		now = a.sample()
	}
	if !recorded {
		a.lastState = now.state
		return route{}, false
	}
	if a.round > 0 || a.lastState != now.state || a.config.Rounds == 0 && !a.sure(a.last) {
		a.findAgain(now.state)
	}
	if r, ok := a.decide(); ok {
		return r, true
	}
	if a.ocrDue() {
		return a.readScreen()
	}
	return route{}, false
}

// awaitNews waits until another round could end differently.
func (a *attempt) awaitNews() bool {
	if a.round == 1 && a.last != nil && a.last.round == 0 {
		return a.pause(0)
	}
	for a.pause(2 * tick) {
		if a.revealDue() || a.ocrDue() || a.sure(a.last) && a.round < a.config.Rounds || a.sample().state != a.lastState {
			return true
		}
	}
	return false
}

// findAgain searches the page, and then turns to the heals of earlier runs.
func (a *attempt) findAgain(state string) {
	if a.lastState = state; !a.config.takes("find-again") {
		return
	}
	began := time.Now()
	a.last, a.trouble = a.find()
	if errors.Is(a.trouble, facts.ErrPageTooLarge) {
		a.unattended = true
	}
	if a.last != nil && !a.sure(a.last) && a.round >= min(1, a.config.Rounds) {
		a.recallEarlierRuns(a.last)
	}
	if a.sure(a.last) {
		a.credit(began)
	}
	detail := "no candidate"
	if best := a.last.best(); best.Score > 0 {
		detail = fmt.Sprintf("%s, score %d", best.Element.Summary(), best.Score)
	}
	a.step("find again", detail, began, a.trouble)
}

// decide heals to the last finding if it is sure and passes the gate, or in assist mode if a person says so.
func (a *attempt) decide() (route, bool) {
	f := a.last
	worthAsking := a.sure(f) || a.outOfPatience() && f.best().Score >= a.config.ReviewScore
	switch {
	case a.config.Mode == settings.Assist && worthAsking && !f.approved:
		if a.originalIsBack() {
			return a.original(), true
		}
		return a.ask()
	case !a.sure(f):
		return route{}, false
	}
	a.startPicture(f)
	passed := a.passGate(f, 3+a.round)
	began := time.Now()
	a.after, f.picture = <-f.picture, nil
	a.credit(began)
	switch {
	case a.originalIsBack():
		return a.original(), true
	case passed:
		return a.heal(f), true
	}
	a.after = nil
	return route{}, false
}

// leaveLadder goes on with the original, unless its time is up and the locator's words, the screen or a person give a way.
func (a *attempt) leaveLadder(recorded bool) route {
	timeIsUp := !a.closing.IsZero() && !time.Now().Before(a.closing)
	if a.originalIsBack() || !a.mayChange() || !timeIsUp && a.failure == noMatch {
		return a.original()
	}
	if !recorded {
		// The contract has this wait out the timeout, so the rest gets a time of its own.
		a.arrival, a.closing, a.deadline = nil, time.Now().Add(a.Timeout), time.Now().Add(a.Timeout)
		if r, ok := a.withoutBaseline(); ok {
			return r
		}
		a.deadline = time.Now()
	}
	if a.config.Mode == settings.Assist && a.mayChange() {
		if r, ok := a.ask(); ok {
			return r
		}
	}
	return a.original()
}

// withoutBaseline takes the ladder's steps once, on the locator's own words.
func (a *attempt) withoutBaseline() (route, bool) {
	if a.scrollThrough(false); a.originalIsBack() {
		return a.original(), true
	}
	if a.kind.list {
		return route{}, false
	}
	a.findAgain("")
	if r, ok := a.decide(); ok || !a.mayUseOCR() {
		return r, ok
	}
	return a.readScreen()
}

// originalIsBack looks at the original once more.
func (a *attempt) originalIsBack() bool {
	return a.lookAgain() && (a.works() || a.failure == noMatch && a.look.Count > 0)
}

// original returns the route of the original locator, with the time that it would have had left without healfix.
func (a *attempt) original() route {
	begun := time.Now()
	if a.arrival.came() && a.arrival.at.Before(begun) {
		begun = a.arrival.at
	}
	if a.works() {
		a.meet()
	}
	return route{limit: a.limitFrom(begun)}
}

// heal returns the route to a finding's best option, and from then on watches for the original.
func (a *attempt) heal(f *finding) route {
	a.remember(f)
	a.watchForOriginal(f)
	r := route{heal: f, limit: a.limitFrom(time.Now())}
	if chains := f.best().chains; len(chains) > 0 {
		r.chain = chains[0]
	}
	return r
}
