package ocr_test

import (
	"testing"

	"github.com/healfix/healfix/internal/ocrtest"
	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/ocr"
)

const (
	htmlButtons = `<button>Archive</button> <button>Publish now</button>`
	spacer      = `<div style="height:1500px"></div>`
)

var toolbar = buttons("Archive", "Publish now")

func TestClickOnEachSurface(t *testing.T) {
	scenarios := []scenario{
		{name: "canvas", body: canvas(toolbar)},
		{name: "image", body: `<script>image([` + toolbar + `])</script>`},
		{name: "background image", body: `<div id=bar data-name="Publish now" style="width:400px;height:60px"></div>
			<script>bar.style.background = 'url(' + picture([` + toolbar + `]) + ')'</script>`},
		{name: "image map", body: `<map name=m><area href=# coords="10,10,180,46" data-name=Archive><area href=# coords="210,10,380,46" data-name="Publish now"></map>
			<img id=bar usemap=#m><script>bar.src = picture([` + toolbar + `])</script>`},
		{name: "SVG around a picture", body: `<svg width=640 height=220 data-name="Publish now"><image id=bar /></svg>
			<script>bar.setAttribute('href', picture([` + toolbar + `]))</script>`},
		{name: "closed root", body: closedRoot(htmlButtons)},
		{name: "closed root of an inline custom element", body: `<script>closedRoot('` + htmlButtons + `', 'x-bar')</script>`},
		{name: "closed root with light children", body: `<script>closedRoot('<h3><slot></slot></h3>` + htmlButtons + `', 'x-card').append('Draft')</script>`},
		{name: "closed root without a box", body: `<script>closedRoot('` + htmlButtons + `', 'x-bar').style.display = 'contents'</script>`},
		{name: "closed root in an open one", body: `<div id=app></div><script>app.attachShadow({mode: 'open'}).append(closedRoot('` + htmlButtons + `'))</script>`},
		{name: "dialog of a closed root", body: closedRoot(`<div style="position:fixed;left:200px;top:150px;padding:30px;border:1px solid">` + htmlButtons + `</div>`)},
		{name: "unselectable closed root", body: closedRoot(`<div style="user-select:none">` + htmlButtons + `</div>`)},
		{name: "links in a closed root", body: closedRoot(`<a href=# style="margin-right:24px">Archive</a><a href=#>Publish now</a>`)},
		{name: "buttons that touch", body: closedRoot(`<button>Archive</button><button>Publish now</button><button>Delete</button>`)},
		{name: "button that touches a field", body: closedRoot(`<input autofocus><br><button>Publish now</button>`)},
		{name: "stacked buttons", body: closedRoot(`<div style="display:grid;width:140px"><button>Archive</button><button>Publish now</button><button>Delete</button></div>`)},
		{name: "beside a heading of the same words", body: `<h1>Publish now</h1>` + canvas(toolbar)},
		{name: "below prose with the same words", body: canvas(toolbar + `, {text: 'You can publish now, or come back to the draft later.', x: 10, y: 80}`)},
	}
	for i := range scenarios {
		scenarios[i].text, scenarios[i].want = "Publish now", "Publish now"
	}
	run(t, ocr.Click, scenarios)
}

func TestClickWhereverItIs(t *testing.T) {
	frame := func(url, style string) string {
		return `<iframe src="` + url + `" style="width:680px;height:260px;` + style + `"></iframe>`
	}
	inner := ocrtest.Serve(t, canvas(toolbar))
	scenarios := []scenario{
		{name: "scale 1.5", scale: 1.5, body: canvas(toolbar)},
		{name: "scale 3", scale: 3, body: closedRoot(htmlButtons)},
		{name: "scrolled page", scale: 1.5, body: spacer + canvas(toolbar) + spacer + `<script>scrollTo(0, 1400)</script>`},
		{name: "below the fold", body: spacer + canvas(toolbar)},
		{name: "closed root below the fold", body: spacer + closedRoot(htmlButtons) + spacer},
		{name: "scrolled past", body: canvas(toolbar) + spacer + `<script>scrollTo(0, 1400)</script>`},
		{name: "on the screen, with more to scroll to", body: canvas(toolbar) + spacer + canvas(buttons("Back"))},
		{name: "far down a long surface", body: closedRoot(spacer + htmlButtons + spacer)},
		{name: "under a sticky header", body: `<div style="position:sticky;top:0;height:70px;background:#ccc"></div>` + spacer + canvas(toolbar) + spacer},
		{name: "far to the right", body: `<div style="margin-left:1500px">` + canvas(toolbar) + `</div>`},
		{name: "in a scroll container", body: `<div style="height:300px;overflow:auto">` + spacer + canvas(toolbar) + `</div>`},
		{name: "frame of another origin", body: `<h1>Post</h1>` + frame(inner, "border:12px solid;padding:20px")},
		{name: "frame in a frame", scale: 1.5, body: frame(ocrtest.Serve(t, frame(inner, "")), "margin:50px")},
		{name: "scaled frame", body: frame(inner, "transform:scale(.8)")},
		{name: "frame below the fold", body: spacer + frame(inner, "")},
		{name: "strict content security policy", body: canvas(toolbar) + `<script>document.head.append(Object.assign(
			document.createElement('meta'), {httpEquiv: 'Content-Security-Policy', content: "default-src 'none'"}))</script>`},
		{name: "page that never stops changing", body: canvas(toolbar) + `<p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 30)</script>`},
	}
	for i := range scenarios {
		scenarios[i].text, scenarios[i].want = "Publish now", "Publish now"
	}
	run(t, ocr.Click, scenarios)
}

func TestClickByText(t *testing.T) {
	run(t, ocr.Click, []scenario{
		{name: "whole label beside a longer one", body: canvas(buttons("Save as copy", "Save", "Save all")), text: "Save", want: "Save"},
		{name: "longer label", body: canvas(buttons("Save", "Save as copy")), text: "Save as copy", want: "Save as copy"},
		{name: "number", body: canvas(buttons("Step 13", "Step 18", "Step 1")), text: "Step 18", want: "Step 18"},
		{name: "case and spacing", body: canvas(buttons("Back", "SEND INVITE")), text: " Send\n invite ", want: "SEND INVITE"},
		{name: "ellipsis", body: canvas(buttons("Back", "Rename…")), text: "Rename", want: "Rename…"},
		{name: "caption that wraps", body: canvas(`{caption: 'Request a\nnew code', name: 'code', x: 10, y: 10, h: 60}`), text: "Request a new code", want: "code"},
		{name: "small type", body: canvas(`{caption: 'Show details', font: '9px sans-serif', x: 10, y: 10, w: 80, h: 18}`), text: "Show details", want: "Show details"},
		{name: "light on dark", body: `<script>canvas([{caption: 'Go live', fill: '#30343c', ink: '#d5d9e0', x: 10, y: 10}], '#111')</script>`, text: "Go live", want: "Go live"},
		{name: "German", body: canvas(buttons("Schließen", "Größe ändern")), text: "Größe ändern", want: "Größe ändern",
			change: func(r *ocr.Request) { r.Settings.OCRLanguages = []string{"deu"} }},
		{name: "two languages", body: canvas(buttons("Zahlen", "Zählen")), text: "Zählen", want: "Zählen",
			change: func(r *ocr.Request) { r.Settings.OCRLanguages = []string{"eng", "deu"} }},
		{name: "first text that is there", body: canvas(toolbar), want: "Publish now",
			change: func(r *ocr.Request) { r.Texts = []string{"", "Go live", "Publish now", "Archive"} }},
		{name: "pattern last", body: canvas(buttons("Back", "Pay 12 EUR")), text: "Pay", want: "Pay 12 EUR",
			change: func(r *ocr.Request) { r.Settings.OCRPatterns = []string{`Pay \d+ EUR`} }},
		{name: "within a part of the screen", body: canvas(`{caption: 'Edit', name: 'first', x: 10, y: 10}, {caption: 'Edit', name: 'second', x: 10, y: 100}`),
			text: "Edit", want: "second", change: func(r *ocr.Request) { r.Within = &browser.Rect{Y: 100, W: 800, H: 100} }},
		{name: "ordinary button as an explicit target", body: htmlButtons, text: "Publish now", want: "Publish now", change: direct},
	})
}

func TestClickOnBareText(t *testing.T) {
	after := func(effect string) string {
		return `<script>image([{caption: 'Go live', fill: '#fff', ink: '#222', x: 10, y: 10}]).addEventListener('click', () => ` + effect + `)</script>`
	}
	scenarios := []scenario{
		{name: "changes the document", body: after(`document.title = 'Live'`)},
		{name: "draws", body: `<canvas id=lamp></canvas>` + after(`lamp.getContext('2d').fillRect(0, 0, 20, 20)`)},
		{name: "sends a request", body: after(`fetch('/live')`)},
		{name: "does nothing", body: after(`0`), refusal: "did not respond"},
		{name: "does nothing, as an explicit target", body: after(`0`), change: direct},
		{name: "title in a closed root", body: closedRoot(`<h2 data-name="Go live">Go live</h2>`), refusal: "did not respond"},
	}
	for i := range scenarios {
		scenarios[i].text, scenarios[i].want = "Go live", "Go live"
	}
	run(t, ocr.Click, scenarios)
}

// BenchmarkClick times a whole OCR click on a screen of 1280×720 that has some thirty labels. The first
// includes the start of the helper, if no test ran before.
func BenchmarkClick(b *testing.B) {
	page := newPage(b, 1)
	must(b, page.SetViewportSize(1280, 720))
	rows := ""
	for _, name := range []string{"Oslo", "Lima", "Cairo", "Perth", "Quito", "Hanoi", "Dakar", "Turin"} {
		rows += `<tr><td>` + name + `<td>Shipped on 3 May<td>$120.50<td><button>View</button>`
	}
	show(b, page, canvas(toolbar)+closedRoot(`<table cellpadding=10>`+rows+`</table>`))
	for b.Loop() {
		must(b, perform(request(page, "Publish now")))
	}
}
