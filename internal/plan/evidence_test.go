package plan_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// rules turn recorded calls into events. They are written one a line:
//
//	OUTCOME [/PAGE or TEST] LOCATOR => FIX | FIX ...
//	typed TEXT     masks a text, as if it had been typed
//	fails TEST     gives a test that verdict
//	only TEST      plans with Options.Only for its events
//	harden         plans with Options.Harden
type rules struct {
	events   []rule
	settings map[string][]string
}

type rule struct {
	outcome sidecar.Outcome
	where   string
	old     locator.Chain
	fixes   []locator.Chain
}

func rulesOf(t *testing.T, comment []byte) rules {
	r := rules{settings: map[string][]string{}}
	for line := range strings.Lines(string(comment)) {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains([]string{"", "#", "typed", "fails", "only", "harden"}, verb) {
			r.settings[verb] = append(r.settings[verb], rest)
			continue
		}
		next := rule{outcome: sidecar.Outcome(verb)}
		if strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "Test") {
			next.where, rest, _ = strings.Cut(rest, " ")
		}
		old, fixes, _ := strings.Cut(rest, " => ")
		next.old = must(locator.Parse(old))(t)
		for fix := range strings.SplitSeq(fixes, " | ") {
			if fix != "" {
				next.fixes = append(next.fixes, must(locator.Parse(fix))(t))
			}
		}
		r.events = append(r.events, next)
	}
	return r
}

func (r rules) masked(chain locator.Chain) locator.Chain {
	for _, typed := range r.settings["typed"] {
		chain = chain.MapText(func(text string) string { return strings.ReplaceAll(text, typed, "‹typed 1›") })
	}
	return chain
}

// match leaves an absence check to the rules that are about those.
func (r rules) match(c call) *rule {
	for i, rule := range r.events {
		absence := rule.outcome == sidecar.Followed || rule.outcome == sidecar.Stale
		if absence != c.Use.Found && slices.Contains([]string{"", c.Test, c.Use.Page}, rule.where) && rule.old.String() == r.masked(c.Use.Locator).String() {
			return &r.events[i]
		}
	}
	return nil
}

func (r rules) id(c call) string {
	return sidecar.EventID(c.TestID, r.masked(c.Use.Locator), c.Use.Stack)
}

func (r rules) options(ev plan.Evidence) plan.Options {
	o := plan.Options{Harden: r.settings["harden"] != nil}
	for _, run := range ev.Runs {
		for _, event := range run.Events {
			if slices.Contains(r.settings["only"], run.Test) {
				o.Only = append(o.Only, event.ID)
			}
		}
	}
	return o
}

// evidenceFor sends one case's calls through a real sidecar.
func evidenceFor(t *testing.T, root, name string, r rules, all calls) plan.Evidence {
	store := sidecar.Open(root, filepath.Join(t.TempDir(), "sidecar"))
	log, used := store.NewLog(nil), map[*rule]bool{}
	for rest := all.of(name); len(rest) > 0; {
		id := rest[0].TestID
		test, verdict := log.Begin(id), sidecar.Passed
		var uses []sidecar.Use
		for ; len(rest) > 0 && rest[0].TestID == id; rest = rest[1:] {
			use, rule := rest[0].Use, r.match(rest[0])
			use.Locator, used[rule] = r.masked(use.Locator), true
			if rule == nil || rule.outcome == sidecar.Brittle {
				uses = append(uses, use)
			}
			if rule != nil {
				must(0, test.Event(rule.event(use)))(t)
			}
		}
		if slices.Contains(r.settings["fails"], id.Test) {
			verdict = sidecar.Failed
		}
		must(0, test.End(verdict, uses))(t)
	}
	for i := range r.events {
		if !used[&r.events[i]] {
			t.Errorf("%s: no call has the locator %s", name, r.events[i].old)
		}
	}
	return plan.Evidence{Root: root, Runs: must(store.Latest())(t)}
}

func (r rule) event(use sidecar.Use) sidecar.Event {
	event := sidecar.Event{Outcome: r.outcome, Call: use.Call, Stack: use.Stack, Locator: use.Locator, Page: use.Page, Recorded: &strategies.Element{}}
	candidate := sidecar.Candidate{Candidate: strategies.Candidate{Score: 95}}
	if r.outcome == sidecar.Review {
		candidate.Score = 80
	}
	for _, fix := range r.fixes {
		candidate.Fixes = append(candidate.Fixes, locator.Between(use.Locator, fix))
	}
	if r.fixes != nil {
		event.Candidates = []sidecar.Candidate{candidate}
	}
	return event
}
