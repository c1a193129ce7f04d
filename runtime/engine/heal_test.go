package engine_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/sidecar"
)

const byReserveRole = `GetByRole("button", Exact: true, Name: "Reserve berth")`

var renameReserve = []string{`id="reserve"`, `id="submit-booking"`}

func TestHealsEachKindOfLocator(t *testing.T) {
	tell(t, []story{
		{name: "id", page: booking, edits: renameReserve, test: click("#reserve"), hits: "reserve", events: "healed", fix: byReserveRole, cause: sidecar.SelectorDrift},
		{name: "xpath", page: booking, edits: []string{`<form`, `<div><form`, `</form>`, `</form></div>`}, test: click("xpath=/html/body/main/form/p/button[1]"),
			hits: "reserve", events: "healed", fix: byReserveRole},
		{name: "xpath with an id", page: booking, edits: renameReserve, test: click(`//button[@id='reserve']`), hits: "reserve", events: "healed"},
		{name: "child combinator", page: booking, edits: []string{`<p class="tools">`, `<div><p class="tools">`, `</p></form>`, `</p></div></form>`},
			test: click("#booking > .tools > .cta"), hits: "reserve", events: "healed"},
		{name: "text engine", page: booking, edits: []string{"Reserve berth", "Reserve a place"}, test: click("text=Reserve berth"), hits: "reserve", events: "healed"},
		{name: "regular expression", page: booking, edits: []string{"Reserve berth", "Reserve a place"}, hits: "reserve", events: "healed",
			test: func(u user) { must(u.GetByText(regexp.MustCompile(`^Reserve berth$`)).Click()) }},
		{name: "placeholder", page: booking, edits: []string{"Name on the hull", "Registered name"}, hits: "vessel", events: "healed",
			test: func(u user) { must(u.GetByPlaceholder("Name on the hull").Fill("Kittiwake")) }},
		{name: "a caption in a button", page: edited(t, booking, "Reserve berth", "<span>Reserve berth</span>"), edits: []string{"Reserve berth", "Reserve a place"},
			test: click("text=Reserve berth"), hits: "reserve", events: "healed"},
		{name: "a picture in a link", page: `<h1>Quay</h1><a href="#start" o="logo"><img alt="Harbour crest" width="60" height="30"></a>`, edits: []string{"crest", "emblem"},
			hits: "logo", events: "healed", test: func(u user) { must(u.GetByAltText("Harbour crest").Click()) }},
		{name: "a menu item", page: `<h1>Quay</h1><div role="menu"><div role="menuitem" class="mi-a">Cast off</div><div role="menuitem" class="mi-b" o="haul">Haul out</div></div>`,
			edits: []string{"mi-a", "entry", "mi-b", "entry"}, test: click(".mi-b"), hits: "haul", events: "healed"},
		{name: "a form styled as a card", page: edited(t, booking, `<form id`, `<form class="card" id`), edits: []string{` class="card"`, "", `"vessel">V`, `"boat">V`, `id="vessel"`, `id="boat"`},
			hits: "vessel", events: "healed", test: func(u user) { must(u.at("#vessel").Fill("Kittiwake")) }},
		{name: "comma list", page: booking, edits: renameReserve, test: click("#book-now, #reserve"), hits: "reserve", events: "healed"},
		{name: "Or", page: booking, edits: renameReserve, hits: "reserve", events: "healed",
			test: func(u user) { must(u.at("#book-now").Or(u.at("#reserve")).Click()) }},
		{name: "And", page: booking, edits: renameReserve, hits: "reserve", events: "healed",
			test: func(u user) { must(u.at("#reserve").And(u.at("button")).Click()) }},
		{name: "filter, reordered", page: fleet, edits: []string{petrel + skua, strings.ReplaceAll(skua+petrel, `"evict"`, `"eject"`), `"evict"`, `"eject"`},
			hits: "evict-Skua", events: "healed",
			test: func(u user) {
				must(u.at("tr").Filter(playwright.LocatorFilterOptions{HasText: "Skua"}).Locator(".evict").Click())
			}},
		{name: "Has", page: fleet, edits: []string{`"evict"`, `"eject"`}, hits: "evict-Tern", events: "healed",
			test: func(u user) {
				must(u.at("tr").Filter(playwright.LocatorFilterOptions{Has: u.GetByText("Tern")}).Locator(".evict").Click())
			}},
		{name: "Nth", page: fleet, edits: []string{`"moor"`, `"tie-up"`}, hits: "moor-Skua", events: "healed", fix: `Locator(".tie-up").Nth(1)`,
			test: func(u user) { must(u.at(".moor").Nth(1).Click()) }},
		{name: "Nth of twins", page: `<h1>Rate</h1><p><i class="star" o="a">*</i><i class="star" o="b">*</i><i class="star" o="c">*</i></p>`,
			edits: []string{`"star"`, `"rating-star"`}, hits: "b", events: "healed", test: func(u user) { must(u.at(".star").Nth(1).Click()) }},
		{name: "parent", page: fleet, edits: []string{`id="boat-`, `id="vessel-`}, test: click("#boat-3 .moor"), hits: "moor-Tern", events: "healed",
			fix: `Locator("#vessel-3 .moor")`},
		{name: "a far parent", page: `<h1>Charts</h1><div class="crumbs"><div class="parts"><a href="#top" o="top">Top</a></div></div><a href="#top">Top</a>`,
			edits: []string{"crumbs", "trail"}, hits: "top", events: "healed", fix: `Locator(".trail a")`, test: click(".crumbs a")},
		{name: "second match", page: booking, edits: []string{`</form>`, `</form><aside><h2>Club</h2><button class="cta" o="join">Join us</button></aside>`},
			test: click(".cta"), hits: "reserve", events: "healed", cause: sidecar.Ambiguous},
		{name: "in a frame", page: framed, edits: renameReserve, hits: "reserve", events: "healed",
			test: func(u user) { must(u.FrameLocator("#desk").Locator("#reserve").Click()) }},
		{name: "the frame", page: framed, edits: []string{`id="desk"`, `id="counter"`}, hits: "reserve", events: "healed",
			test: func(u user) { must(u.FrameLocator("#desk").Locator("#reserve").Click()) }},
		{name: "the frame and its content", page: framed, edits: append([]string{`id="desk"`, `id="counter"`}, renameReserve...), hits: "reserve", events: "healed",
			test: func(u user) { must(u.at("#desk").ContentFrame().Locator("#reserve").Click()) }},
		{name: "shadow root", page: `<div><template shadowrootmode="open">` + edited(t, booking, `<form`, `<form onsubmit="return false"`) + `</template></div>`, edits: renameReserve,
			test: click("#reserve"), hits: "reserve", events: "healed"},
	})
}

func TestHealsEachKindOfCall(t *testing.T) {
	renameFee, renameTide := []string{`id="fee"`, `id="price"`}, []string{`"tide"`, `"tide-row"`}
	tell(t, []story{
		{name: "check and select", page: booking, edits: []string{`id="power"`, `id="mains"`, `"pier">Pier`, `"jetty">Pier`, `id="pier"`, `id="jetty"`},
			hits: "power pier", events: "healed healed", test: func(u user) {
				must(u.at("#power").Check())
				get(u.at("#pier").SelectOption(playwright.SelectOptionValues{Labels: &[]string{"South"}}))
			}},
		{name: "read", page: booking, edits: renameFee, events: "healed", fix: `Locator("#price")`, test: func(u user) { want(get(u.at("#fee").TextContent()), "18.00") }},
		{name: "attribute", page: booking, edits: []string{`id="map"`, `id="chart"`}, events: "healed",
			test: func(u user) { must(u.expect("#map").ToHaveAttribute("href", "/map/overview")) }},
		{name: "double negative", page: booking, edits: renameFee, events: "healed", test: func(u user) { must(u.expect("#fee").Not().ToBeHidden()) }},
		{name: "IsVisible", page: booking, edits: renameFee, events: "healed", test: func(u user) { want(get(u.at("#fee").IsVisible()), true) }},
		{name: "IsVisible on a page that is always busy", page: booking + `<progress></progress>`, edits: renameFee, events: "healed",
			test: func(u user) { want(get(u.at("#fee").IsVisible()), true) }},
		{name: "Count", page: tides, edits: renameTide, events: "healed", fix: `Locator(".tide-row")`, test: func(u user) { want(get(u.at(".tide").Count()), 3) }},
		{name: "texts of a list", page: tides, edits: renameTide, events: "healed",
			test: func(u user) { must(u.expect("#tides .tide").ToHaveText([]string{"Dawn", "Noon", "Dusk"})) }},
		{name: "a list with other data", page: tides, edits: append([]string{"Dawn", "Sunrise"}, renameTide...), events: "healed",
			test: func(u user) { must(u.expect("#tides .tide").ToHaveCount(3)) }},
		{name: "All", page: fleet, edits: []string{`"moor"`, `"tie-up"`}, hits: "moor-Petrel moor-Skua moor-Tern", events: "healed healed healed healed",
			test: func(u user) {
				for _, button := range get(u.at(".moor").All()) {
					must(button.Click())
				}
			}},
		{name: "a loop that meets one element after another", page: fleet + `<script>addEventListener('click', e => e.target.closest('tr').remove())</script>`,
			edits: []string{`"evict"`, `"eject"`}, hits: "evict-Petrel evict-Skua evict-Tern", events: "healed", test: func(u user) {
				for range 3 {
					must(u.at(".evict").First().Click())
				}
			}},
		{name: "a repeat", page: booking, edits: renameReserve, hits: "reserve reserve", events: "healed healed", test: func(u user) {
			must(u.at("#reserve").Click())
			must(u.at("#reserve").Click())
		}},
		{name: "short tries in a loop", page: booking, edits: renameFee, events: "healed", test: func(u user) {
			err := fmt.Errorf("no try")
			for end := time.Now().Add(20 * time.Second); err != nil && time.Now().Before(end); {
				err = u.at("#fee").WaitFor(playwright.LocatorWaitForOptions{Timeout: new(150.0)})
			}
			must(err)
		}},
		{name: "renamed and slow", page: booking, test: click("#reserve"), hits: "reserve", events: "healed",
			edits: []string{`<button id="reserve" class="cta" o="reserve">Reserve berth</button>`,
				later(`quote.insertAdjacentHTML('beforebegin', '<button id="go" class="cta" o="reserve">Reserve berth</button>')`)}},
		{name: "renamed and slow in a shadow root", page: `<h1>Quay</h1><div id="host"><template shadowrootmode="open">` + reserveButton + `</template></div>`,
			test: click("#reserve"), hits: "reserve", events: "healed",
			edits: []string{reserveButton + `</template>`, `</template>` + later(`host.shadowRoot.innerHTML = '`+edited(t, reserveButton, `id="reserve"`, `id="go"`)+`'`)}},
		{name: "a wait that meets a later state", edits: []string{`id="flash" class="flash">`, `id="banner" class="flash error">Berth is taken`, "flash.", "banner."},
			page: booking + `<p id="flash" class="flash">&nbsp;</p><script>quote.onclick = () => { flash.className = 'flash error'; flash.textContent = 'Berth is taken' }</script>`,
			hits: "quote", events: "healed healed", test: func(u user) {
				must(u.at("#flash").WaitFor())
				must(u.at("#quote").Click())
				get(u.at("#flash").TextContent())
			}},
		{name: "renamed and enabled late", page: booking, edits: []string{`id="reserve"`, `id="go" disabled`, `</form>`, `</form>` + later(`go.disabled = false`)},
			test: click("#reserve"), hits: "reserve", events: "healed"},
		{name: "a page that never rests", page: booking + `<p id="clock"></p><script>setInterval(() => clock.textContent = Date.now(), 20)</script>`,
			edits: renameReserve, test: click("#reserve"), hits: "reserve", events: "healed"},
		{name: "a page that overrides built-ins", edits: renameReserve, test: click("#reserve"), hits: "reserve", events: "healed",
			page: booking + `<script>JSON.stringify = () => 'x'; Array.prototype.toJSON = () => 'x'; Array.from = () => []; Date.now = () => 0</script>`},
		{name: "a row that the test typed", page: booking + `<ul id="log"></ul><script>reserve.onclick = () => log.innerHTML = '<li>Otter <button class="drop" o="other">Drop</button></li><li>' + vessel.value + ' <button class="drop" o="own">Drop</button></li>'</script>`,
			edits: []string{`"drop"`, `"discard"`}, hits: "vessel reserve own", events: "healed", test: func(u user) {
				name := fmt.Sprint("Puffin ", time.Now().UnixNano())
				must(u.at("#vessel").Fill(name))
				must(u.at("#reserve").Click())
				must(u.at("li").Filter(playwright.LocatorFilterOptions{HasText: name}).Locator(".drop").Click())
			}},
	})
}

func TestHealsByWordsWithoutBaseline(t *testing.T) {
	tell(t, []story{
		{name: "a field", page: booking, unrecorded: true, hits: "vessel", events: "healed", test: func(u user) { must(u.at("#vessel-input").Fill("Kittiwake")) }},
		{name: "a button", page: booking, unrecorded: true, test: click("#reserve-berth-btn"), hits: "reserve", events: "healed"},
		{name: "a word too many", page: booking, unrecorded: true, test: click("#reserve-all"), fails: true, events: "refused"},
		{name: "a record that is gone", page: edited(t, fleet, petrel, "", skua, ""), unrecorded: true, test: click("#boat-2 .evict"), fails: true, events: "refused"},
		{name: "its own timeout", page: booking, unrecorded: true, fails: true,
			test: func(u user) {
				must(u.at("#reserve-berth-btn").Click(playwright.LocatorClickOptions{Timeout: new(800.0)}))
			}},
	})
}

func TestAHealWithoutBaselineWaitsForReview(t *testing.T) {
	r := newStage(t).run(booking, brief, click("#reserve-berth-btn"))
	if r.Verdict != sidecar.PassedByHealing || len(r.Events) != 1 || r.Events[0].Proven(90) {
		t.Errorf("verdict %q, events %+v; want a pass with one heal that is not proven", r.Verdict, r.Events)
	}
}

func TestAnEventTellsTheWholeStory(t *testing.T) {
	s := newStage(t)
	s.csp = "default-src 'none'"
	s.record(booking, click("#reserve"))
	event := s.run(edited(t, booking, renameReserve...), ample, click("#reserve")).Events[0]
	var steps []string
	for _, step := range event.Steps {
		steps = append(steps, step.Name)
	}
	got := fmt.Sprintln(event.Proven(90), event.Call, event.Failure, event.Method, event.Gate, event.Recorded.ID, slices.Compact(slices.Sorted(slices.Values(steps))),
		event.Stack[0].File, event.Locator[0].Stack[0].File, event.After != nil && event.After.Box.W > 0, len(event.Best().Shares) > 1)
	const wanted = "true Click no match DOM passed reserve [act find again gate settle] runtime/engine/story_test.go runtime/engine/story_test.go true true\n"
	if got != wanted {
		t.Errorf("got  %swant %s", got, wanted)
	}
}
