package engine_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/heal"
)

const reserveButton = `<button id="reserve" class="cta" o="reserve">Reserve berth</button>`

func refusals(stories []story) []story {
	for i := range stories {
		if stories[i].fails = true; stories[i].events == "" {
			stories[i].events = "refused"
		}
	}
	return stories
}

func TestRefusesWhatIsGoneOrOther(t *testing.T) {
	const state = `<h1>Lock</h1><p id="lock" class="lock flooded">Chamber</p>`
	tell(t, refusals([]story{
		{name: "removed", page: booking, edits: []string{reserveButton, ""}, test: click("#reserve"), cause: sidecar.ElementGone},
		{name: "removed row", page: fleet, edits: []string{skua, ""}, test: click("#boat-2 .evict")},
		{name: "the first is now another record", page: fleet, edits: []string{petrel, "", `"evict"`, `"eject"`}, test: func(u user) { must(u.at(".evict").First().Click()) }},
		{name: "moved out of its scope", page: booking, edits: []string{reserveButton, "", "</form>", "</form>" + reserveButton}, test: click("#booking .cta")},
		{name: "rendered twice", page: booking, edits: []string{reserveButton, reserveButton + reserveButton}, test: click(".cta"), events: "refused", cause: sidecar.Ambiguous},
		{name: "renamed and disabled", page: booking, edits: []string{`id="reserve"`, `id="go" disabled`}, test: click("#reserve"), reason: "disabled", cause: sidecar.Obstruction},
		{name: "renamed and hidden", page: booking, edits: []string{`id="reserve"`, `id="go" hidden`}, test: click("#reserve")},
		{name: "hidden from roles", page: booking, edits: []string{`<form id`, `<form aria-hidden="true" id`}, test: func(u user) { must(u.button("Reserve berth").Click()) },
			reason: "assistive"},
		{name: "another page", page: booking, test: click("#reserve"), cause: sidecar.WrongPage,
			edits: []string{booking, `<h1>Sign in</h1><form><label>User <input></label><label>Password <input type="password"></label><button class="cta" o="in">Sign in</button></form>`}},
		{name: "a check by text", page: booking, edits: []string{"Reserve berth", "Reserve a place"},
			test: func(u user) { must(u.expect("text=Reserve berth").ToBeVisible()) }},
		{name: "a state that no list knows", page: state, edits: []string{"lock flooded", "lock"}, test: func(u user) { must(u.expect(".lock.flooded").ToBeVisible()) }},
		{name: "an opposite class", page: `<h1>Fleet</h1><table><tr><th class="sort-asc">Name</th><th>Rig</th></tr></table>`, edits: []string{"-asc", "-desc"},
			test: func(u user) { must(u.expect("th.sort-asc").ToBeVisible()) }},
		{name: "the first is out of order", page: edited(t, fleet, ">Moor<", ` aria-label="Moor it">Moor<`), test: func(u user) { must(u.at(".evict").First().Click()) },
			edits: []string{`<tbody>`, `<tbody><tr><td>Auk</td><td>Cutter</td><td><button class="eject" o="evict-Auk">Evict Auk</button></td></tr>`, `"evict"`, `"eject"`}},
		{name: "an attribute's state", page: `<h1>Menu</h1><button id="m" aria-expanded="true">Piers</button>`, edits: []string{"true", "false"},
			test: func(u user) { must(u.at("button[aria-expanded=true]").WaitFor()) }},
		{name: "a pseudo-class", page: edited(t, booking, `type="checkbox"`, `type="checkbox" checked`), edits: []string{" checked", ""},
			test: func(u user) { must(u.at("#power:checked").WaitFor()) }},
		{name: "an emptied list", page: tides, edits: []string{`<li class="tide">Dawn</li><li class="tide">Noon</li><li class="tide">Dusk</li>`, ""},
			test: func(u user) { must(u.expect(".tide").ToHaveCount(3)) }},
		{name: "a notice in place of a list", page: tides, edits: []string{`<li class="note">Fog</li>`, `<li class="calm">All clear</li>`},
			test: func(u user) { must(u.expect(".note").ToHaveCount(1)) }},
		{name: "an empty state in place of a value", page: tides, edits: []string{`<li class="note">Fog</li>`, `<li class="calm">No warnings</li>`},
			test: func(u user) { get(u.at(".note").TextContent()) }},
		{name: "a renamed list that is short", page: tides, edits: []string{`<li class="tide">Dusk</li>`, "", `"tide"`, `"tide-row"`}, events: "healed",
			test: func(u user) { must(u.expect(".tide").ToHaveCount(3)) }},
		{name: "another value under a new name", page: booking, edits: []string{`id="fee">18`, `id="price">25`}, events: "healed",
			test: func(u user) { must(u.expect("#fee").ToHaveText("18.00")) }},
		{name: "a glance at what is gone", page: booking, edits: []string{reserveButton, ""}, test: func(u user) { want(get(u.at("#reserve").IsVisible()), true) }},
		{name: "the frame is gone", page: framed, edits: []string{`<iframe id="desk" title="Booking desk" src="/frame" width="700" height="400"></iframe>`, ""},
			test: func(u user) { must(u.FrameLocator("#desk").Locator("#reserve").Click()) }, reason: "frame"},
		{name: "suggest mode", page: booking, edits: renameReserve, test: click("#reserve"), options: []heal.Option{heal.WithMode(heal.Suggest)}, events: "review", fix: byReserveRole},
		{name: "finding again is off", page: booking, edits: renameReserve, test: click("#reserve"), options: []heal.Option{heal.SkipSteps("find-again")}},
	}))
}

func TestARefusalKeepsPlaywrightsError(t *testing.T) {
	s := newStage(t)
	s.record(booking, click("#reserve"))
	err := s.run(edited(t, booking, reserveButton, ""), brief, click("#reserve")).err
	for _, part := range []string{"Timeout 3000ms exceeded", `healfix: refused Locator("#reserve")`, "candidate: "} {
		if !errors.Is(err, playwright.ErrTimeout) || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want a timeout that says %q", err, part)
		}
	}
}

func TestALateOriginalVoidsTheHeal(t *testing.T) {
	test := func(u user) {
		must(u.at("#reserve").Click())
		get(u.Evaluate(`() => window.late?.()`))
	}
	tell(t, []story{
		{name: "as another element", page: booking, test: test, fails: true, hits: "stand-in", events: "healed voided", edits: []string{reserveButton,
			`<button id="go" class="cta" o="stand-in">Reserve berth</button><script>late = () => go.insertAdjacentHTML('afterend', '` + reserveButton + `')</script>`}},
		{name: "as the same element", page: booking, test: test, hits: "reserve", events: "healed voided",
			edits: []string{`id="reserve"`, `id="go"`, `</form>`, `</form><script>late = () => { go.id = 'reserve' }</script>`}},
	})
}

func TestThePageEndingMidHealFailsCleanly(t *testing.T) {
	for name, end := range map[string]func(user){
		"closed":       func(u user) { _ = u.Close() },
		"navigated":    func(u user) { _, _ = u.Goto("about:blank") },
		"browser gone": func(u user) { _ = u.Context().Browser().Close() },
		"crashed":      func(u user) { _, _ = u.Goto("chrome://crash") },
	} {
		t.Run(name, func(t *testing.T) {
			// A crash may take the whole browser along.
			own, stop, err := browsertest.Launch(heal.Run)
			must(err)
			defer stop()
			s := newStage(t)
			s.browser = own
			s.record(booking, click("#reserve"))
			r := s.run(edited(t, booking, `id="reserve"`, `id="go" disabled`), brief, func(u user) {
				defer time.AfterFunc(600*time.Millisecond, func() { end(u) }).Stop()
				must(u.at("#reserve").Click())
			})
			if r.err == nil || strings.Contains(r.outcomes(), "healed") || strings.Contains(r.outcomes(), "fault") || r.Verdict != sidecar.Failed {
				t.Errorf("error %v, events %q, verdict %q; want a plain failure", r.err, r.outcomes(), r.Verdict)
			}
		})
	}
}
