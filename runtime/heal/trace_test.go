package heal

import (
	"archive/zip"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/engine"
)

// traceOf returns the text and the size of the trace of what use does on the page.
func traceOf(t *testing.T, page playwright.Page, use func()) (text string, size int) {
	file, tracing := filepath.Join(t.TempDir(), "trace.zip"), page.Context().Tracing()
	ok(t, tracing.Start(playwright.TracingStartOptions{Snapshots: new(true)}))
	use()
	ok(t, tracing.Stop(file))
	archive := must(zip.OpenReader(file))
	defer archive.Close()
	for _, entry := range archive.File {
		text += string(must(io.ReadAll(must(entry.Open()))))
		size += int(entry.CompressedSize64)
	}
	return text, size
}

func TestCoreProbesStayOutOfTheTrace(t *testing.T) {
	page := open(t, `<p id=own>user's</p><p id=probed>healfix's</p>`)
	view := viewOf(page)
	spyOn(page, func(c engine.Call) (any, error) {
		must(c.Frame.Evaluate("() => 'evaluated'", nil))
		must(c.Frame.EvaluateAll(css("#probed"), "() => 'evaluated'", nil))
		ok(t, c.Frame.WaitAttached(css("#probed"), time.Minute))
		must(view.Box(c.Frame, css("#probed")))
		must(view.Screenshot(browser.Shot{JPEG: true}))
		defer view.Step("a named step")()
		return c.Send(nil, 0)
	})
	text, _ := traceOf(t, page, func() { must(page.Locator("#own").TextContent()) })
	for part, want := range map[string]bool{
		"#own": true, "a named step": true,
		"#probed": false, "evaluated": false, `"screenshot"`: false, "boundingBox": false, "heal/view.go": false, "heal/call.go": false,
	} {
		equal(t, "whether the trace holds "+part, strings.Contains(text, part), want)
	}
}
