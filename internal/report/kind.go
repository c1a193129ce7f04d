package report

import (
	"fmt"
	"slices"

	"github.com/healfix/healfix/internal/sidecar"
)

// Kind says what an item means to the reader.
type Kind string

// The kinds of item.
const (
	Refused     Kind = "refused"
	Voided      Kind = "voided"
	Fault       Kind = "fault"
	NeedsReview Kind = "needs review"
	Drifted     Kind = "drifted"
	Stale       Kind = "stale"
	Healed      Kind = "healed"
	Approved    Kind = "approved"
	Rejected    Kind = "rejected"
	Recovered   Kind = "recovered"
	Brittle     Kind = "brittle"
)

// kinds is in the order of telling: what needs a person comes first.
var kinds = []Kind{Refused, Voided, Fault, NeedsReview, Drifted, Stale, Healed, Approved, Rejected, Recovered, Brittle}

var meanings = map[Kind]string{
	Refused:     "The call failed, and no element could stand in. This may be a real bug.",
	Voided:      "The original locator turned up after a heal, as another element. The heal does not count.",
	Fault:       "Something went wrong inside healfix. The call ran as it would without it.",
	NeedsReview: "There is a candidate, but a person has to say whether it is the right element.",
	Drifted:     "The locator still matches, but another element than the one recorded.",
	Stale:       "A check for absence passed, but its locator is broken, so it proves nothing.",
	Healed:      "The test passed with the new locator, which reached that very element.",
	Approved:    "A person approved the new locator.",
	Rejected:    "A person rejected this candidate.",
	Recovered:   "The locator is fine, but its element had to be revealed first.",
	Brittle:     "The locator works, and a sturdier one reaches the same element.",
}

// Meaning explains the kind in a sentence or two.
func (k Kind) Meaning() string { return meanings[k] }

// Level is "error", "warning" or "notice", as in GitHub's annotations.
func (k Kind) Level() string {
	switch k {
	case Refused, Voided, Rejected:
		return "error"
	case Fault, NeedsReview, Drifted, Stale:
		return "warning"
	}
	return "notice"
}

func (k Kind) rank() int { return slices.Index(kinds, k) }

// Classify returns the kind of an event. It also says why, if the call was healed but the heal is held back.
func Classify(event sidecar.Event, decisions []sidecar.Decision, healScore int) (kind Kind, held string) {
	if !healed(event) && event.Outcome != sidecar.Review {
		return Kind(event.Outcome), ""
	}
	for _, decision := range decisions {
		switch {
		case !decision.Covers(event.Locator, event.Page, event.Best().Element):
		case decision.Approved:
			return Approved, ""
		default:
			return Rejected, ""
		}
	}
	switch {
	case event.Proven(healScore):
		return Healed, ""
	case event.Outcome == sidecar.Review, event.Unproven != "":
		held = event.Unproven
	case event.Method == sidecar.ByOCR:
		held = "found by OCR"
	case event.Verdict == "":
		held = "the test's verdict is unknown"
	case event.Verdict == sidecar.Failed:
		held = "the test failed"
	case event.Verdict == sidecar.Skipped:
		held = "the test was skipped"
	case event.Replacement() == nil:
		held = "no locator reaches only this element"
	default:
		held = fmt.Sprintf("the score is under %d", healScore)
	}
	return NeedsReview, held
}

func healed(event sidecar.Event) bool {
	return event.Outcome == sidecar.Healed || event.Outcome == sidecar.Followed
}
