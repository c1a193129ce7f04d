package ocr_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/healfix/healfix/internal/ocrtest"
	"github.com/healfix/healfix/runtime/ocr"
)

const (
	noMatch   = "OCR found no match"
	ambiguous = "more than one match"
)

func TestRefuseOtherMeaning(t *testing.T) {
	var scenarios []scenario
	for text, near := range map[string][]string{
		"Subscribe":    {"Unsubscribe", "Subscribed", "Don't subscribe"},
		"Delete":       {"Delete all", "Deleted", "Do not delete"},
		"Turn on":      {"Turn off", "Turn on later", "Turn"},
		"Pay $18.00":   {"Pay $13.00", "Pay $1800", "Pay €18.00"},
		"Seat 1":       {"Seat 7", "Seat 11", "Seat 1A"},
		"Add 5":        {"Add -5", "Add 5%", "Add .5"},
		"Mark as read": {"Mark as unread", "Mark all as read", "Mark as ready"},
		"Export":       {"Import", "Expert", "Export?"},
		"Next":         {"Next page", "Text", "Next > Last"},
	} {
		scenarios = append(scenarios, scenario{name: text, body: canvas(buttons(near...)), text: text, refusal: noMatch})
	}
	run(t, ocr.Click, scenarios)
}

func TestRefuseWhatIsNoControl(t *testing.T) {
	scenarios := []scenario{
		{name: "sentence", body: canvas(`{text: 'You cannot publish now, as the site is frozen.', x: 10, y: 10}`)},
		{name: "short sentence", body: canvas(`{text: 'Publish now is off', x: 10, y: 10}`)},
		{name: "last line of a paragraph", body: canvas(`{text: 'The site is frozen, so that nobody is able to\nPublish now', x: 10, y: 10}`)},
		{name: "first line of a paragraph", body: canvas(`{text: 'Publish now\nwas removed from this page.', x: 10, y: 10}`)},
		{name: "title of a paragraph", body: closedRoot(`<h3>Publish now</h3><p>This is gone.</p>`)},
		{name: "lead-in", body: canvas(`{text: 'Publish now:', x: 10, y: 10}`)},
		{name: "bold words in prose", body: closedRoot(`<p>We removed <b>Publish now</b> from this page.</p>`)},
		{name: "code in prose", body: closedRoot(`<p>We removed <code style="background:#ddd;padding:2px 4px">Publish now</code> from this page.</p>`)},
		{name: "quoted", body: canvas(`{text: '“Publish now”', x: 10, y: 10}`)},
		{name: "half of a caption", body: canvas(`{caption: 'Do Not\nPublish Now', x: 10, y: 10, h: 60}`)},
		{name: "ordinary button", body: htmlButtons + canvas(buttons("Back"))},
		{name: "ordinary button over a canvas", body: canvas(buttons("Back")) + `<button style="position:absolute;left:300px;top:100px">Publish now</button>`},
		{name: "ordinary text that lets clicks through", body: canvas(buttons("Back")) + `<span style="position:absolute;left:300px;top:100px;pointer-events:none">Publish now</span>`},
		{name: "ordinary button in an open root", body: `<x-bar><template shadowrootmode=open>` + htmlButtons + `</template></x-bar>` + canvas(buttons("Back"))},
		{name: "ordinary button in a closed root's slot", body: `<script>closedRoot('<p>Draft</p><slot></slot>', 'x-card').innerHTML = '` + htmlButtons + `'</script>`},
		{name: "ordinary button with a picture", body: `<button><img id=face></button><script>face.src = picture([` + toolbar + `])</script>`},
		{name: "ordinary text on a background image", body: `<div id=hero style="height:200px"><p>Publish now</p></div><script>hero.style.background = 'url(' + picture([]) + ')'</script>`},
		{name: "generated content", body: `<style>x-tip::before{content:"Publish now"}</style><x-tip></x-tip>`},
	}
	for i := range scenarios {
		scenarios[i].text, scenarios[i].refusal = "Publish now", noMatch
	}
	run(t, ocr.Click, scenarios)
}

func TestRefuseWhatIsNotSure(t *testing.T) {
	const cover = `<div style="position:fixed;inset:0;background:#0002"></div>`
	scenarios := []scenario{
		{name: "two on a canvas", body: canvas(buttons("Publish now", "Publish now")), refusal: ambiguous},
		{name: "two surfaces", body: canvas(toolbar) + closedRoot(htmlButtons), refusal: ambiguous},
		{name: "two that look different", body: canvas(toolbar + `, {caption: 'PUBLISH NOW', font: 'italic 11px serif', fill: '#eee', ink: '#000', x: 10, y: 100}`), refusal: ambiguous},
		{name: "second below the fold", body: canvas(toolbar) + spacer + canvas(toolbar), refusal: ambiguous},
		{name: "both out of view", body: spacer + closedRoot(htmlButtons) + spacer + closedRoot(htmlButtons), refusal: ambiguous},
		{name: "second far down the same surface", body: closedRoot(htmlButtons + spacer + htmlButtons + spacer + spacer), refusal: ambiguous},
		{name: "no later text after two matches", body: canvas(buttons("Publish now", "Publish now", "Archive")), refusal: ambiguous,
			change: func(r *ocr.Request) { r.Texts = append(r.Texts, "Archive") }},
		{name: "two explicit targets", body: htmlButtons + canvas(toolbar), refusal: ambiguous, change: direct},
		{name: "no pattern for an explicit target", body: canvas(buttons("Archive")), refusal: noMatch,
			change: func(r *ocr.Request) { r.Direct, r.Settings.OCRPatterns = true, []string{"Archive"} }},
		{name: "covered", body: canvas(toolbar) + cover, refusal: "covered"},
		{name: "behind a closed root's backdrop", body: canvas(toolbar) + closedRoot(cover), refusal: "covered"},
		{name: "end cut off", body: `<div style="width:113px;overflow:hidden">` + canvas(`{text: 'Publish now or never', x: 28, y: 10}`) + `</div>`, refusal: noMatch},
		{name: "drawn as disabled", body: canvas(`{caption: 'Publish now', fill: '#eee', ink: '#aaa', x: 10, y: 10}`), refusal: "disabled"},
		{name: "disabled", body: closedRoot(`<button disabled>Publish now</button>`), refusal: "disabled"},
		{name: "disabled, but not drawn so", body: closedRoot(`<button disabled style="color:#000">Publish now</button>`), refusal: "disabled"},
		{name: "confidence", body: canvas(toolbar), refusal: "confidence", change: func(r *ocr.Request) { r.Settings.OCRConfidence = 1 }},
		{name: "missing language", body: canvas(toolbar), refusal: "cannot load xyz", change: func(r *ocr.Request) { r.Settings.OCRLanguages = []string{"xyz"} }},
		{name: "missing second language", body: canvas(toolbar), refusal: "cannot load xyz", change: func(r *ocr.Request) { r.Settings.OCRLanguages = []string{"eng", "xyz"} }},
		{name: "no time left", body: canvas(toolbar), refusal: "in the time it had", change: func(r *ocr.Request) { r.Deadline = time.Now() }},
	}
	for i := range scenarios {
		scenarios[i].text = "Publish now"
	}
	run(t, ocr.Click, scenarios)
}

func TestActChecksThePageAgain(t *testing.T) {
	t.Parallel()
	page := newPage(t, 1)
	for name, change := range map[string]string{
		"moved":             `document.body.style.marginLeft = '216px'`,
		"gone":              `document.querySelector('canvas').getContext('2d').clearRect(200, 0, 200, 60)`,
		"invisibly covered": `document.body.insertAdjacentHTML('beforeend', '<div data-name=cover style="position:fixed;inset:0"></div>')`,
	} {
		r := request(show(t, page, canvas(toolbar)), "Publish now")
		target, err := ocr.Find(r)
		must(t, err)
		_, err = page.Evaluate(change)
		must(t, err)
		if err, got := ocr.Act(r, target), ocrtest.Record(t, page); err == nil || got != "" {
			t.Errorf("%s: the error is %v, and the page received %q", name, err, got)
		}
	}
}

func TestFailedSearchScrollsBack(t *testing.T) {
	t.Parallel()
	page := show(t, newPage(t, 1), spacer+canvas(toolbar)+`<script>scrollTo(0, 120)</script>`)
	_, err := ocr.Find(request(page, "Go live"))
	if !errors.Is(err, ocr.ErrNotFound) || !strings.Contains(err.Error(), `"Go live"`) {
		t.Errorf("got %v, want an error that names the text", err)
	}
	if y, err := page.Evaluate(`scrollY`); err != nil || y != 120 {
		t.Errorf("the page was left at %v (%v), want 120", y, err)
	}
}

func TestOrdinaryPageIsNotWorthwhile(t *testing.T) {
	t.Parallel()
	page := show(t, newPage(t, 1), `<h1>Posts</h1>`+htmlButtons+`<div style="height:40px"></div><x-note>Draft</x-note><canvas hidden></canvas>
		<x-bar><template shadowrootmode=open><p>Open</p></template></x-bar><a href=#><img width=90 height=30></a>`+spacer+spacer)
	if ocr.Worthwhile(ocrtest.View(page)) {
		t.Error("a page that the DOM shows in full counts as worth reading")
	}
}
