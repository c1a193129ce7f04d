package ocrtest

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
)

//go:embed widgets.js
var widgetsScript string

// Serve serves a body whose scripts may call canvas, image, picture and closedRoot of widgets.js, and returns its URL.
func Serve(t testing.TB, body string) string {
	return browsertest.Serve(t, `<!doctype html><style>body{font:16px sans-serif;margin:16px}</style><script>`+
		widgetsScript+`const {canvas, image, picture, closedRoot} = widgets</script><body>`+body)
}

// Record returns what the widgets of all frames have received: the names of those that were clicked,
// then name=value for each field that changed.
func Record(t testing.TB, page playwright.Page) string {
	t.Helper()
	var entries []string
	for _, frame := range page.Frames() {
		record, err := frame.Evaluate(`window.widgets?.record() ?? []`)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range record.([]any) {
			entries = append(entries, entry.(string))
		}
	}
	return strings.Join(entries, "; ")
}
