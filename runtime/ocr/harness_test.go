package ocr_test

import (
	"cmp"
	"log"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/ocrtest"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/ocr"
)

var theBrowser playwright.Browser

func TestMain(m *testing.M) {
	b, stop, err := ocrtest.Launch()
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	theBrowser = b
	m.Run()
}

// newPage returns a blank page with a device scale factor.
func newPage(t testing.TB, scale float64) playwright.Page {
	t.Helper()
	page, err := theBrowser.NewPage(playwright.BrowserNewPageOptions{DeviceScaleFactor: &scale, Viewport: &playwright.Size{Width: 800, Height: 500}})
	must(t, err)
	t.Cleanup(func() { _ = page.Close() })
	return page
}

func show(t testing.TB, page playwright.Page, body string) playwright.Page {
	t.Helper()
	_, err := page.Goto(ocrtest.Serve(t, body))
	must(t, err)
	return page
}

// patience is a timeout that keeps a busy machine out of the result.
const patience = time.Minute

func request(page playwright.Page, texts ...string) ocr.Request {
	r := ocr.Request{Page: ocrtest.View(page), Texts: texts, Scroll: true, Settings: settings.Default()}
	r.Settings.OCRTimeout = patience
	return r
}

func perform(r ocr.Request) error {
	target, err := ocr.Find(r)
	if err != nil {
		return err
	}
	return ocr.Act(r, target)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A scenario is one request on one page.
type scenario struct {
	name, body  string
	text, value string
	scale       float64
	change      func(*ocr.Request)
	// want is all that the page may receive, as ocrtest.Record gives it.
	want string
	// refusal is a part of the error, if there is to be one.
	refusal string
}

func run(t *testing.T, action ocr.Action, scenarios []scenario) {
	t.Parallel()
	// A new page costs more than most scenarios do.
	pages := map[float64]playwright.Page{}
	for _, s := range scenarios {
		scale := cmp.Or(s.scale, 1)
		if pages[scale] == nil {
			pages[scale] = newPage(t, scale)
		}
		t.Run(s.name, func(t *testing.T) {
			page := show(t, pages[scale], s.body)
			r := request(page, s.text)
			r.Action, r.Value = action, s.value
			if s.change != nil {
				s.change(&r)
			}
			if !r.Direct && s.refusal == "" && !ocr.Worthwhile(r.Page) {
				t.Error("the page does not count as worth reading")
			}
			switch err := perform(r); {
			case err == nil && s.refusal != "":
				t.Errorf("no error, want %q", s.refusal)
			case err != nil && (s.refusal == "" || !strings.Contains(err.Error(), s.refusal)):
				t.Errorf("got the error %q, want %q", err, s.refusal)
			case err != nil && s.value != "" && strings.Contains(err.Error(), s.value):
				t.Errorf("the error %q holds the value", err)
			}
			if got := ocrtest.Record(t, page); got != s.want {
				t.Errorf("the page received %q, want %q", got, s.want)
			}
		})
	}
}

func direct(r *ocr.Request) { r.Direct = true }

func canvas(widgets string) string { return `<script>canvas([` + widgets + `])</script>` }

func closedRoot(html string) string { return "<script>closedRoot(`" + html + "`)</script>" }

// buttons returns a row of button widgets.
func buttons(captions ...string) string {
	return `...["` + strings.Join(captions, `","`) + `"].map((caption, i) => ({caption, x: 10 + 200 * i, y: 10}))`
}
