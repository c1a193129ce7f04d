package engine_test

import (
	"testing"

	"github.com/healfix/healfix/internal/sidecar"
)

// drawn is a canvas with two buttons. A click on either counts as a hit, and shows.
const drawn = `<canvas id="panel" width="460" height="70"></canvas><script>
const pen = panel.getContext('2d'), labels = ['Reserve berth', 'Call the office'];
pen.font = '17px sans-serif';
labels.forEach((text, i) => { pen.fillStyle = '#0b4f6c'; pen.fillRect(10 + 220 * i, 10, 190, 44); pen.fillStyle = '#fff'; pen.fillText(text, 45 + 220 * i, 38) });
panel.onclick = e => { (top.hits ??= []).push(e.offsetX < 220 ? 'drawn' : 'office'); pen.fillRect(0, 60, 400, 8); document.title = 'clicked' }</script>`

func TestReadsTheScreenLast(t *testing.T) {
	const quay = `<h1>Quay</h1>` + reserveButton
	tell(t, []story{
		{name: "a new canvas", page: quay, edits: []string{reserveButton, drawn}, test: click("#reserve"), hits: "drawn", events: "healed", reason: "on the screen"},
		{name: "in a frame", page: `<h1>Office</h1><iframe src="/frame" width="700" height="300"></iframe><!--frame-->` + quay, edits: []string{reserveButton, drawn},
			hits: "drawn", events: "healed", test: func(u user) { must(u.FrameLocator("iframe").Locator("#reserve").Click()) }},
		{name: "not a canvas that stood beside it", page: quay + drawn, edits: []string{reserveButton, ""}, test: click("#reserve"),
			fails: true, events: "refused", cause: sidecar.ElementGone},
	})
}
