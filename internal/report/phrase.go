package report

import (
	"fmt"
	"strings"

	"github.com/healfix/healfix/internal/sidecar"
)

// These phrases are shared by every format, each of which escapes them in its own way.

// Headline counts the items by kind.
func (r Report) Headline() string {
	var parts []string
	for _, kind := range kinds {
		switch count := r.Count(kind); {
		case count == 0:
		case kind == Fault:
			parts = append(parts, Plural(count, "fault"))
		case kind == NeedsReview && count > 1:
			parts = append(parts, fmt.Sprintf("%d need review", count))
		default:
			parts = append(parts, fmt.Sprintf("%d %s", count, kind))
		}
	}
	switch {
	case parts != nil:
		return strings.Join(parts, ", ")
	case r.Totals.Tests == 0:
		return "no test used a locator"
	}
	return "nothing to heal in " + Plural(r.Totals.Tests, "test")
}

// Verdicts counts the tests by how they ended.
func (t Totals) Verdicts() string {
	var parts []string
	for _, part := range []struct {
		count int
		name  sidecar.Verdict
	}{
		{t.Passed, sidecar.Passed}, {t.PassedByHealing, sidecar.PassedByHealing},
		{t.Failed, sidecar.Failed}, {t.Skipped, sidecar.Skipped}, {t.Unknown, "unfinished"},
	} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", part.count, part.name))
		}
	}
	text := strings.TrimSuffix(Plural(t.Tests, "test")+": "+strings.Join(parts, ", "), ": ")
	if t.Calls.Healed > 0 {
		text += fmt.Sprintf("; mean score of heals %g", t.Calls.MeanScore)
	}
	return text
}

// Where is the call's file and line, if they are known.
func (item Item) Where() string {
	if item.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", item.File, item.Line)
}

// Replaced reports whether New is offered in place of Old, rather than merely the nearest miss.
func (item Item) Replaced() bool {
	return item.New != "" && item.Kind != Refused && item.Kind != Recovered && item.Kind != Stale
}

// Nearest reports whether New is the nearest miss.
func (item Item) Nearest() bool { return item.New != "" && !item.Replaced() && item.Kind != Recovered }

// Scored reports whether Score tells anything.
func (item Item) Scored() bool { return item.Score != nil && item.Kind != Recovered }

// What names the locator, what became of it, and how sure that is.
func (item Item) What() string {
	text := item.Old
	switch {
	case item.Replaced():
		text += " -> " + item.New
	case item.Nearest():
		text += "; nearest is " + item.New
	case item.Kind == Refused:
		text += "; no candidate"
	}
	if item.Scored() {
		text += fmt.Sprintf(" (score %d)", *item.Score)
	}
	return text
}

// Why gives the cause, the reason, and what holds a heal back.
func (item Item) Why() string {
	text := join(": ", string(item.Cause), item.Reason)
	if item.Held != "" && !strings.Contains(text, item.Held) {
		text = join("; ", text, "not applied unasked: "+item.Held)
	}
	return text
}

// Who names the call and the tests that made it.
func (item Item) Who() string {
	tests := TestName(item.Tests[0].TestID)
	if more := len(item.Tests) - 1; more > 0 {
		tests += " and " + Plural(more, "other test")
	}
	return join(" in ", item.Call, tests)
}

// Plural writes a count and its noun.
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// join leaves out empty parts.
func join(separator string, parts ...string) string {
	var text string
	for _, part := range parts {
		if text != "" && part != "" {
			text += separator
		}
		text += part
	}
	return text
}

// Next names the commands to run now, if any.
func (r Report) Next() string {
	var steps []string
	if r.Count(Healed, Approved) > 0 {
		steps = append(steps, `"healfix diff ./..." shows the fixes and "healfix apply ./..." writes them`)
	}
	if r.Count(NeedsReview) > 0 {
		steps = append(steps, `"healfix review" settles what needs review`)
	} else if r.Count(Refused, Voided, Drifted, Stale) > 0 {
		steps = append(steps, `"healfix review" shows the evidence`)
	}
	if r.Count(Brittle) > 0 {
		steps = append(steps, `"healfix harden ./..." shows the sturdier locators`)
	}
	if r.Count(Fault) > 0 {
		steps = append(steps, `"healfix doctor" checks the set-up`)
	}
	return strings.Join(steps, "; ")
}
