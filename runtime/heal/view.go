package heal

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/browser"
)

// frameView is the engine's view of a frame. Two views of one frame are equal.
type frameView struct {
	page *pageShim
	raw  playwright.Frame
}

func (v frameView) Evaluate(function string, arg any) (any, error) {
	return v.page.probe(func() (any, error) { return v.raw.Evaluate(function, arg) })
}

func (v frameView) EvaluateAll(chain locator.Chain, function string, arg any) (any, error) {
	return v.probeChain(chain, func(l playwright.Locator) (any, error) { return l.EvaluateAll(function, arg) })
}

func (v frameView) WaitAttached(chain locator.Chain, timeout time.Duration) error {
	_, err := v.probeChain(chain, func(l playwright.Locator) (any, error) {
		return waitAttached(v.raw, selectorOf(l), milliseconds(timeout))
	})
	return err
}

func (v frameView) probeChain(chain locator.Chain, look func(playwright.Locator) (any, error)) (any, error) {
	l, err := rebuild(v.raw, chain)
	if err != nil {
		return nil, err
	}
	return v.page.probe(func() (any, error) { return look(l) })
}

// probe makes one request of healfix's own, which stays out of the user's trace.
func (w *pageShim) probe(request func() (any, error)) (result any, err error) {
	err = w.aside(func() (err error) {
		result, err = w.internals.untraced(request)
		return err
	})
	return result, err
}

// aside makes one request of healfix's own, and leaves a route handler's failure for the user's next call.
func (w *pageShim) aside(request func() error) error {
	if w.internals.handlerError.Get() != nil {
		return errHandlerFailed
	}
	err := request()
	if isRoutePanic(err) { // it came between the check and the request
		w.internals.handlerError.Set(err)
		return errHandlerFailed
	}
	return err
}

var errHandlerFailed = errors.New("a route handler has failed")

// pageView is the engine's view of a page.
type pageView struct{ page *pageShim }

func (v pageView) Main() browser.Frame { return frameView{v.page, v.page.rawPage.MainFrame()} }

func (v pageView) Closed() bool { return v.page.closed.Load() }

func (v pageView) Requests() (int, time.Time) { return v.page.requests.count() }

// TestIDAttribute reads the name back from a locator, so it is right however and whenever it was set.
func (v pageView) TestIDAttribute() string {
	_, attribute, _ := strings.Cut(selectorOf(v.page.rawPage.GetByTestId("id")), "[")
	name, _, _ := strings.Cut(attribute, "=")
	return strings.Trim(name, `"`)
}

// Step relies on the driver to ignore a group when the running trace is another context's.
func (v pageView) Step(name string) (end func()) {
	tracing := v.page.rawPage.Context().Tracing()
	if v.page.internals.traces.Load() == 0 || v.page.aside(func() error { return tracing.Group(name) }) != nil {
		return func() {}
	}
	return func() { _ = v.page.aside(tracing.GroupEnd) }
}

// maskGrey stands out less than Playwright's magenta.
const maskGrey = "#c8ccd2"

// Screenshot leaves the caret and animations as they are; playwright-go's defaults would restyle the page.
func (v pageView) Screenshot(shot browser.Shot) ([]byte, error) {
	options := playwright.PageScreenshotOptions{
		Caret: playwright.ScreenshotCaretInitial, Animations: playwright.ScreenshotAnimationsAllow,
		MaskColor: playwright.String(maskGrey),
	}
	if shot.Timeout > 0 {
		options.Timeout = playwright.Float(milliseconds(shot.Timeout))
	}
	if shot.JPEG {
		options.Type, options.Quality, options.Scale = playwright.ScreenshotTypeJpeg, playwright.Int(60), playwright.ScreenshotScaleCss
	}
	for _, chain := range shot.Mask {
		mask, err := rebuild(v.page.rawPage.MainFrame(), chain)
		if err != nil {
			return nil, err
		}
		options.Mask = append(options.Mask, mask)
	}
	image, err := v.page.probe(func() (any, error) { return v.page.rawPage.Screenshot(options) })
	return as[[]byte](image), err
}

// Box takes three requests, made here one by one so that each is a probe.
func (v pageView) Box(from browser.Frame, chain locator.Chain) (browser.Rect, error) {
	found, err := from.(frameView).probeChain(chain, func(l playwright.Locator) (any, error) { return l.First().ElementHandles() })
	if err != nil {
		return browser.Rect{}, err
	}
	for _, handle := range as[[]playwright.ElementHandle](found) {
		result, err := v.page.probe(func() (any, error) { return handle.BoundingBox() })
		_, _ = v.page.probe(func() (any, error) { return nil, handle.Dispose() })
		if err != nil {
			return browser.Rect{}, err
		}
		if box := as[*playwright.Rect](result); box != nil {
			return browser.Rect{X: box.X, Y: box.Y, W: box.Width, H: box.Height}, nil
		}
	}
	return browser.Rect{}, fmt.Errorf("%s matches nothing that is shown", chain)
}

func (v pageView) BringToFront() error { return v.page.aside(v.page.rawPage.BringToFront) }

func (v pageView) Click(x, y float64) error {
	return v.page.aside(func() error { return v.page.rawPage.Mouse().Click(x, y) })
}

func (v pageView) Press(key string) error {
	return v.page.aside(func() error { return v.page.rawPage.Keyboard().Press(key) })
}

// Type keeps the text out of the trace.
func (v pageView) Type(text string) error {
	_, err := v.page.probe(func() (any, error) { return nil, v.page.rawPage.Keyboard().Type(text) })
	return err
}
