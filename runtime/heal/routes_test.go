package heal

import (
	"errors"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"
)

func TestCoreUnroute(t *testing.T) {
	page := open(t, "server")
	first := func(r playwright.Route) { _ = r.Fulfill(playwright.RouteFulfillOptions{Body: "first"}) }
	second := func(r playwright.Route) { _ = r.Fulfill(playwright.RouteFulfillOptions{Body: "second"}) }
	answer := func() any { return must(page.Evaluate(`() => fetch("/data").then(r => r.text())`)) }
	for name, on := range map[string]router{"page": page, "context": page.Context()} {
		ok(t, on.Route("**/data", first))
		ok(t, on.Route("**/data", second))
		equal(t, name+": with both", answer(), "second")
		ok(t, on.Unroute("**/data", second))
		equal(t, name+": without the second", answer(), "first")
		ok(t, on.Route("**/data", second, 1))
		equal(t, name+": with one for once", answer(), "second")
		equal(t, name+": once that is used up", answer(), "first")
		ok(t, on.Unroute("**/data", first))
		equal(t, name+": with none", answer(), "server")
	}
	equal(t, "entries left", len(page.(*pageShim).routes.entries), 0)
}

func TestCoreProbesLeaveHandlerError(t *testing.T) {
	page := open(t, "<p>text</p>")
	shim, failure := page.(*pageShim), errors.New("no fixture")
	view := pageView{shim}
	ok(t, page.Route("**/data", func(playwright.Route) { panic(failure) }))
	must(page.Evaluate(`() => { fetch("/data") }`))
	for shim.internals.handlerError.Get() == nil {
		time.Sleep(time.Millisecond)
	}
	_, err := view.Main().Evaluate("() => 1", nil)
	same(t, "a probe's error", err, errHandlerFailed)
	same(t, "an input's error", view.Press("Escape"), errHandlerFailed)
	_, err = page.Locator("p").TextContent()
	same(t, "the error of the user's next call", err, failure)

	_, err = shim.probe(func() (any, error) {
		shim.internals.handlerError.Set(failure)
		return shim.rawPage.Title()
	})
	same(t, "the error of a probe that the failure overtook", err, errHandlerFailed)
	_, err = page.Title()
	same(t, "the error of the user's next call", err, failure)
}
