package engine_test

import (
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/heal"
)

const (
	closeLayer = `onclick="layer.remove()"`
	onEscape   = `<script>addEventListener('keydown', e => e.key === 'Escape' && layer.remove())</script>`
)

func fillAndReserve(u user) {
	must(u.at("#vessel").Fill("Kittiwake"))
	must(u.at("#reserve").Click())
}

func TestDismissesHarmlessLayers(t *testing.T) {
	cookies := layer(`role="dialog"`, `We use cookies. <button o="accept" `+closeLayer+`>Accept all</button><button o="decline" `+closeLayer+`>Reject all</button>`)
	tell(t, []story{
		{name: "by its decline control", page: booking, edits: cookies, test: click("#reserve"), hits: "decline reserve", events: "recovered", cause: sidecar.Obstruction},
		{name: "by Escape", page: booking, edits: layer("", "Regatta week!"+onEscape), test: click("#reserve"), hits: "reserve", events: "recovered", reason: "Escape"},
		{name: "that was there before the typing", page: booking, edits: layer("", "Regatta week!"+onEscape), test: fillAndReserve, hits: "vessel reserve", events: "recovered"},
		{name: "by its backdrop", page: booking, edits: layer("", `Regatta week!<script>layer.onclick = e => e.target === layer && layer.remove()</script>`),
			test: click("#reserve"), hits: "reserve", events: "recovered", reason: "backdrop"},
		{name: "over a renamed element", page: booking, edits: append(cookies, renameReserve...), test: click("#reserve"), hits: "decline reserve", events: "healed"},
		{name: "in a frame", page: framed, edits: []string{`<h1>Book`, cookies[1] + "Book"}, hits: "decline reserve", events: "recovered",
			test: func(u user) { must(u.FrameLocator("#desk").Locator("#reserve").Click()) }},
		{name: "over a frame", page: framed, edits: []string{`<h1>Office`, cookies[1] + "Office"}, hits: "decline reserve", events: "recovered",
			test: func(u user) { must(u.FrameLocator("#desk").Locator("#reserve").Click()) }},
		{name: "that hides the page from roles", page: booking, hits: "reserve", events: "recovered",
			edits: append(layer("", `Regatta week! <button onclick="layer.remove(); booking.ariaHidden = null">Close</button>`), `<form id`, `<form aria-hidden="true" id`),
			test:  func(u user) { must(u.button("Reserve berth").Click()) }},
		{name: "by a user's step", page: booking, edits: layer("", "Regatta week!"), test: click("#reserve"), hits: "reserve", events: "recovered", reason: "sweep",
			options: []heal.Option{heal.WithReveal("sweep", func(page playwright.Page, _ playwright.Locator) (bool, error) {
				_, err := page.Evaluate(`layer.remove()`)
				return true, err
			})}},
	})
}

func TestLeavesOtherLayers(t *testing.T) {
	const closing = `<button o="close" ` + closeLayer + `>Close</button>`
	opened := layer("", "Crew list "+closing)[1]
	tell(t, refusals([]story{
		{name: "an error", page: booking, edits: layer("", "Something went wrong. "+closing+onEscape), test: click("#reserve"), reason: "error"},
		{name: "an alert dialog", page: booking, edits: layer(`role="alertdialog"`, "Storm. "+closing+onEscape), test: click("#reserve"), reason: "alert"},
		{name: "an error in a component", page: booking, test: click("#reserve"), reason: "error", edits: []string{`<h1>`,
			`<div id="layer" style="` + backdrop + `"><template shadowrootmode="open"><p><slot></slot>` + closing + `</p></template>Payment failed</div><h1>`}},
		{name: "one that typing opened", page: booking + `<template id="crew"></template><script>vessel.oninput = () => document.body.append(crew.content)</script>`,
			edits: []string{`<template id="crew">`, `<template id="crew">` + opened}, hits: "vessel", reason: "opened", test: fillAndReserve},
		{name: "a loading screen", page: booking, edits: layer("", "Loading…"+onEscape), test: click("#reserve"), reason: "loading"},
		{name: "one that can only be accepted", page: booking, edits: layer("", `New terms. <button o="accept" `+closeLayer+`>Accept</button>`), test: click("#reserve")},
		{name: "one that a healed click opened", page: booking + `<template id="crew"></template><script>document.querySelector('.ghost').onclick = () => document.body.append(crew.content)</script>`,
			edits: []string{`<template id="crew">`, `<template id="crew">` + opened, `id="quote"`, `id="estimate"`}, hits: "quote", events: "healed refused", test: func(u user) {
				must(u.at("#quote").Click(playwright.LocatorClickOptions{Timeout: new(float64(ample))}))
				must(u.at("#reserve").Click())
			}},
		{name: "one that the test opened", page: booking + `<template id="crew"></template><script>quote.onclick = () => document.body.append(crew.content)</script>`,
			edits: []string{`<template id="crew">`, `<template id="crew">` + opened}, hits: "quote", reason: "opened", test: func(u user) {
				must(u.at("#quote").Click())
				must(u.at("#reserve").Click())
			}},
	}))
	tell(t, []story{{name: "with the step off", page: booking, edits: layer("", "Regatta week! "+closing), test: click("#reserve"), fails: true,
		options: []heal.Option{heal.SkipSteps("overlay")}}})
}

func TestScrollsForLazyContent(t *testing.T) {
	const (
		older = `<button id="older" o="older">Older entries</button>`
		log   = `<h1>Log</h1><div style="height:3000px"></div><div id="end">` + older + `</div>`
		rows  = `<h1>Berths</h1><div id="box" style="height:200px;overflow:auto"><div id="pad" style="height:4000px;position:relative"></div></div><script>
const draw = (from, count) => pad.innerHTML = Array.from({length: count}, (_, i) => from + i).map(n =>
  '<button id="berth-' + n + '" o="' + n + '" style="position:absolute;top:' + n * 40 + 'px">Berth ' + n + '</button>').join('');
draw(0, 100)</script>`
	)
	lazily := func(html string) []string {
		return []string{older + `</div>`, `.</div><script>new IntersectionObserver(([e]) => e.isIntersecting && (end.innerHTML = '` + html + `')).observe(end)</script>`}
	}
	tell(t, []story{
		{name: "the document", page: log, edits: lazily(older), test: click("#older"), hits: "older", events: "recovered", cause: sidecar.Timing},
		{name: "lazy and renamed", page: log, edits: lazily(edited(t, older, `id="older"`, `id="earlier"`)), test: click("#older"), hits: "older", events: "healed"},
		{name: "a virtual list", page: rows, edits: []string{"draw(0, 100)", "(box.onscroll = () => draw(Math.floor(box.scrollTop / 40), 6))()"},
			test: click("#berth-70"), hits: "70", events: "recovered"},
		{name: "not for what was near and is slow", page: `<div id="top">` + older + `</div><div style="height:3000px"></div><script>onscroll = () => document.title = 'moved'</script>`,
			edits: []string{older, later(`document.querySelector('#top').innerHTML = '` + older + `'`)}, test: func(u user) {
				must(u.at("#older").WaitFor())
				want(get(u.Title()), "Harbour")
			}},
		{name: "without a baseline", page: edited(t, log, lazily(older)...), unrecorded: true, test: click("#older"), hits: "older", events: "recovered"},
		{name: "and back on a miss", page: log, edits: []string{older, ""}, fails: true, events: "refused", test: func(u user) {
			err := u.at("#older").WaitFor()
			if get(u.Evaluate("scrollY")) == 0 {
				must(err)
			}
		}},
	})
}
