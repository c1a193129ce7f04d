package sidecar

import (
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/strategies"
)

// Outcome is what became of a call that healfix had something to say about.
type Outcome string

// The outcomes of events.
const (
	Healed    Outcome = "healed"    // the call went on with another locator, or by OCR
	Followed  Outcome = "followed"  // an absence check used the replacement of a healed locator
	Recovered Outcome = "recovered" // a reveal step was enough; the locator is not at fault
	Review    Outcome = "review"    // the call failed, and a candidate waits for a person
	Refused   Outcome = "refused"   // the call failed, and no candidate is good enough
	Drifted   Outcome = "drifted"   // the locator still matches, but another element than its baseline's
	Stale     Outcome = "stale"     // an absence check passed on a locator that is broken and not healed
	Voided    Outcome = "voided"    // the original turned up after a heal; that locator's heals in this test do not count
	Brittle   Outcome = "brittle"   // the locator works, and Fixes holds sturdier ones (healfix harden)
	Fault     Outcome = "fault"     // something went wrong inside healfix; the call ran as it would without it
)

// Cause is why a call needed help.
type Cause string

// The causes of events.
const (
	SelectorDrift Cause = "selector drift"
	Timing        Cause = "timing"
	Obstruction   Cause = "obstruction"
	ElementGone   Cause = "element gone"
	Ambiguous     Cause = "ambiguous"
	WrongPage     Cause = "wrong page"
)

// Method is what got a call through.
type Method string

// The methods of events.
const (
	ByDOM  Method = "DOM"
	ByOCR  Method = "OCR"
	ByNone Method = "none"
)

// Verdict is how a test ended. It is empty while unknown.
type Verdict string

// The verdicts of tests.
const (
	Passed          Verdict = "passed"
	PassedByHealing Verdict = "passed by healing"
	Failed          Verdict = "failed"
	Skipped         Verdict = "skipped"
)

// An Event is one heal, refusal or observation.
type Event struct {
	// ID is short, and the same for the same test, locator and call site in every run.
	ID string `json:"id"`
	TestID
	Time    time.Time `json:"time"`
	Outcome Outcome   `json:"outcome"`
	// Verdict is that of the event's test. It is filled in on reading.
	Verdict Verdict `json:"verdict,omitempty"`

	// Call is the playwright-go method, such as "Click", and Stack where it was called.
	Call    string        `json:"call"`
	Stack   locator.Stack `json:"stack,omitempty"`
	Locator locator.Chain `json:"locator"`
	Page    string        `json:"page,omitempty"` // strategies.Page.Path

	// Candidates are ranked; the first is the one healed to, if any.
	Candidates []Candidate `json:"candidates,omitempty"`
	// Reason says in one line why the call was healed or refused.
	Reason string `json:"reason,omitempty"`
	// Unproven, when not empty, says why a heal needs review whatever its score: no baseline, OCR.
	Unproven string `json:"unproven,omitempty"`
	// Chosen is set when a person picked the candidate in assist mode, and Save when they asked to have it written.
	Chosen bool `json:"chosen,omitempty"`
	Save   bool `json:"save,omitempty"`
	// Recorded is the baseline's element, if there was one.
	Recorded *strategies.Element `json:"recorded,omitempty"`
	// Before and After are screenshots, either of which may be missing.
	Before *Shot `json:"before,omitempty"`
	After  *Shot `json:"after,omitempty"`

	Cause Cause `json:"cause,omitempty"`
	// Failure is what was wrong with the original: "no match", "several matches", "covered", "hidden".
	Failure  string        `json:"failure,omitempty"`
	Method   Method        `json:"method,omitempty"`
	Rounds   int           `json:"rounds,omitempty"`
	Steps    []Step        `json:"steps,omitempty"`
	Gate     string        `json:"gate,omitempty"` // "passed", or the check that failed
	Duration time.Duration `json:"duration,omitempty"`
}

// A Candidate is an element with the locators that reach it.
type Candidate struct {
	strategies.Candidate
	// Fixes are alternatives, best first. Each resolved to this very element in the live page.
	// They include a plain selector string and the smallest edit of the original, where those exist.
	Fixes []locator.Fix `json:"fixes,omitempty"`
}

// A Step is one attempt on the ladder.
type Step struct {
	Round    int           `json:"round"`
	Name     string        `json:"name"`
	Detail   string        `json:"detail,omitempty"`
	Error    string        `json:"error,omitempty"`
	Duration time.Duration `json:"duration"`
}

// A Shot is a screenshot of the viewport, and the element's place in it.
type Shot struct {
	// File is a slash path relative to the sidecar folder.
	File string `json:"file"`
	// Box is in the image's pixels; zero when there is no element to outline.
	Box strategies.Box `json:"box,omitzero"`
}

// A Use is a call that needed no help. It tells the edit planner which uses of a selector still work.
type Use struct {
	Call    string        `json:"call"`
	Stack   locator.Stack `json:"stack,omitempty"`
	Locator locator.Chain `json:"locator"`
	Page    string        `json:"page,omitempty"`
	// Found is false when the locator matched nothing, as in an absence check.
	Found bool `json:"found"`
}

// A TestRun is one execution of one test.
type TestRun struct {
	TestID
	Started time.Time
	// Tags are the build tags that the test binary was built with.
	Tags    []string
	Verdict Verdict
	Events  []Event
	Uses    []Use
}

// Best returns the first candidate, or the zero one.
func (e Event) Best() Candidate {
	if len(e.Candidates) == 0 {
		return Candidate{}
	}
	return e.Candidates[0]
}

// Replacement returns the preferred new locator, or nil.
func (e Event) Replacement() locator.Chain {
	if fixes := e.Best().Fixes; len(fixes) > 0 && fixes[0].Fits(e.Locator) {
		return fixes[0].Apply(e.Locator)
	}
	return nil
}

// Proven reports whether the event's fix may be applied unasked.
func (e Event) Proven(minScore int) bool {
	return (e.Outcome == Healed || e.Outcome == Followed) && e.Unproven == "" &&
		(e.Verdict == Passed || e.Verdict == PassedByHealing) &&
		e.Best().Score >= minScore && e.Replacement() != nil
}
