package report

import (
	"reflect"
	"testing"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

func drift(selector string, then, now strategies.Element) sidecar.Event {
	return sidecar.Event{
		Outcome: sidecar.Healed, Cause: sidecar.SelectorDrift, Page: "/cart", Locator: locator.Chain{locator.Select(selector)},
		Recorded: &then, Candidates: []sidecar.Candidate{{Candidate: strategies.Candidate{Element: now, Score: 95}}},
	}
}

func TestChangeNamesWhatTheLocatorReliedOn(t *testing.T) {
	then := strategies.Element{Tag: "a", ID: "pay", Classes: []string{"wide", "cta"}, Text: "Check out", Record: "Tea"}
	now := strategies.Element{Tag: "button", Classes: []string{"wide", "primary"}, Text: "Checkout"}
	for selector, want := range map[string]string{
		"#pay":           `id "pay" was removed`,
		"form .cta":      `class "cta" became "primary"`,
		"text=check out": `text "Check out" became "Checkout"`,
		"text=Pay":       "the layout of /cart changed",
		"form > a":       `tag "a" became "button"`,
		"#cart > .wide":  "the layout of /cart changed",
	} {
		if got := Change(drift(selector, then, now)); got != want {
			t.Errorf("%s: got %q, want %q", selector, got, want)
		}
	}
	gone := drift("#pay", then, now)
	gone.Outcome, gone.Cause = sidecar.Refused, sidecar.ElementGone
	if got, want := Change(gone), `a "Check out" is gone from /cart`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestByChangeJoinsTheLocatorsOfOneChange(t *testing.T) {
	then, now := strategies.Element{Classes: []string{"cta"}}, strategies.Element{Classes: []string{"primary"}}
	lost := sidecar.Event{Outcome: sidecar.Refused, Cause: sidecar.WrongPage, Page: "/login"}
	got := ByChange([]sidecar.TestRun{{Events: []sidecar.Event{drift(".cta", then, now), drift("nav a.cta", then, now), lost, {Outcome: sidecar.Fault}}}})
	if len(got) != 2 || len(got["selector drift"]) != 1 || got["selector drift"][0].Healed != 2 || got["wrong page"][0].Name != "the test ended up on /login" {
		t.Errorf("got %+v", got)
	}
}

func TestLeastReliableCountsExecutions(t *testing.T) {
	broke := func(selector string, day, line int) sidecar.Event {
		event := drift(selector, strategies.Element{}, strategies.Element{})
		event.Time, event.Stack = time.Unix(int64(day), 0), locator.Stack{{File: "a_test.go", Line: line}}
		return event
	}
	worked := func(selector string) sidecar.Use {
		return sidecar.Use{Locator: locator.Chain{locator.Select(selector)}}
	}
	got := LeastReliable([]sidecar.TestRun{
		{Uses: []sidecar.Use{worked("#often"), worked("#often"), worked("#never"), worked("#once")}},
		{Events: []sidecar.Event{broke("#often", 3, 30), broke("#once", 1, 5), broke("#once", 2, 6)}, Uses: []sidecar.Use{worked("#once")}},
		{Events: []sidecar.Event{broke("#often", 2, 20)}},
	})
	want := []Reliability{
		{`Locator("#often")`, 3, 2, time.Unix(3, 0), "a_test.go:30", "selector drift"},
		{`Locator("#once")`, 2, 1, time.Unix(2, 0), "a_test.go:6", "selector drift"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
