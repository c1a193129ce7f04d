package heal

import (
	"net"
	"os/exec"
	"strconv"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
)

func TestCoreOneIdentity(t *testing.T) {
	page := open(t, `<button>Go</button><iframe srcdoc="<p>in</p>"></iframe>`)
	wrapped(t, "the page", page)
	handle := must(page.QuerySelector("iframe"))
	response := must(page.Reload())
	for way, found := range map[string]playwright.Page{
		"context":  page.Context().Pages()[0],
		"frame":    page.MainFrame().Page(),
		"child":    page.Frames()[1].ParentFrame().Page(),
		"locator":  must(page.FrameLocator("iframe").Locator("p").Page()),
		"response": response.Frame().Page(),
		"request":  response.Request().Frame().Page(),
		"handle":   must(must(page.QuerySelector("iframe")).ContentFrame()).Page(),
		"Wrap":     Wrap(t, page.(*pageShim).rawPage),
	} {
		same(t, "the page by way of its "+way, found, page)
	}
	wrapped(t, "a handle", handle)
	same(t, "the browser", page.Context().Browser(), healing)
	same(t, "the opener of a page that has none", must(page.Opener()), nil)
	same(t, "the handle of no element", must(page.QuerySelector("#none")), nil)
}

func TestCoreEventsHandOutShims(t *testing.T) {
	page := open(t, `<button onclick="window.open(location.href)">Open</button>`)
	seen := make(chan playwright.Page, 8)
	page.OnPopup(func(popup playwright.Page) { seen <- popup })
	page.On("popup", func(popup playwright.Page) { seen <- popup })
	page.Once("popup", func(popup any) { seen <- popup.(playwright.Page) })
	page.Context().OnPage(func(popup playwright.Page) { seen <- popup })
	popup := must(page.ExpectPopup(func() error { return page.Locator("button").Click() }, playwright.PageExpectPopupOptions{
		Predicate: func(popup playwright.Page) bool { seen <- popup; return true },
	}))
	wrapped(t, "the popup", popup)
	same(t, "its opener", must(popup.Opener()), page)
	for range 5 {
		same(t, "the popup in a callback", <-seen, popup)
	}

	page.OnConsole(func(message playwright.ConsoleMessage) { seen <- message.Page() })
	page.OnDialog(func(dialog playwright.Dialog) {
		seen <- dialog.Page()
		go dialog.Dismiss() //nolint:errcheck // Evaluate returns only if it worked
	})
	ok(t, page.ExposeBinding("bound", func(source *playwright.BindingSource, _ ...any) any {
		seen <- source.Page
		seen <- source.Frame.Page()
		return nil
	}))
	ok(t, page.Route("**/data", func(route playwright.Route) {
		seen <- route.Request().Frame().Page()
		_ = route.Fulfill()
	}))
	must(page.Evaluate(`async () => { console.log(1); alert(2); await bound(); await fetch("/data") }`))
	for range 5 {
		same(t, "the page in a callback", <-seen, page)
	}
}

func TestCoreArgumentsAreUnwrapped(t *testing.T) {
	page := open(t, `<ul><li><b>one</b></li><li>two</li></ul><select><option>a<option id=b>b</select>`)
	items, bold := page.Locator("li"), page.Locator("b")
	for way, one := range map[string]playwright.Locator{
		"And":          items.And(page.Locator(":first-child")),
		"Or":           page.Locator("#none").Or(bold),
		"Has":          page.Locator("li", playwright.PageLocatorOptions{Has: bold}),
		"HasNot":       items.Filter(playwright.LocatorFilterOptions{HasNot: page.GetByText("two"), Has: bold}),
		"Locator":      items.Locator(bold),
		"frame's Has":  page.MainFrame().Locator("li", playwright.FrameLocatorOptions{Has: bold}),
		"item of All":  must(items.All())[0],
		"foreign part": items.Filter(playwright.LocatorFilterOptions{Has: bold.(*locatorShim).rawLocator}),
	} {
		if err := expect.Locator(one).ToHaveText("one"); err != nil {
			t.Errorf("%s: %v", way, err)
		}
	}
	ok(t, expect.Page(page).ToHaveURL(page.URL()))
	ok(t, expect.Locator(bold.(*locatorShim).rawLocator).Not().ToBeHidden())
	must(page.Screenshot(playwright.PageScreenshotOptions{Mask: []playwright.Locator{bold}}))
	must(items.First().Screenshot(playwright.LocatorScreenshotOptions{Mask: []playwright.Locator{bold}}))

	option := must(page.QuerySelector("#b"))
	arg := map[string]any{"list": []any{option}}
	equal(t, "a handle deep in an argument", must(page.Evaluate(`arg => arg.list[0].id`, arg)), "b")
	same(t, "the user's argument afterwards", arg["list"].([]any)[0], option)
	chosen := must(page.Locator("select").SelectOption(playwright.SelectOptionValues{Elements: &[]playwright.ElementHandle{option}}))
	equal(t, "the option chosen by handle", chosen, []string{"b"})
}

func TestCoreLocatorHandler(t *testing.T) {
	page := open(t, `<button>Go</button><div id=ad style="position:fixed;inset:0" onclick="this.remove()">ad</div>`)
	ad, handed := page.Locator("#ad"), make(chan playwright.Locator, 1)
	ok(t, page.AddLocatorHandler(ad, func(l playwright.Locator) {
		handed <- l
		_ = l.Click()
	}))
	ok(t, page.Locator("button").Click())
	same(t, "the handler's locator", <-handed, ad)
	ok(t, page.RemoveLocatorHandler(ad))
}

func TestPersistentAndConnectedContexts(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	ok(t, listener.Close())
	chromium := healing.BrowserType()
	persistent := must(chromium.LaunchPersistentContext(t.TempDir(), playwright.BrowserTypeLaunchPersistentContextOptions{
		ExecutablePath: new(must(exec.LookPath("chromium"))), Args: []string{"--remote-debugging-port=" + port},
	}))
	defer persistent.Close()
	ok(t, persistent.Pages()[0].SetContent("<p>kept</p>"))
	connected := must(chromium.ConnectOverCDP("http://127.0.0.1:" + port))
	defer connected.Close()

	for _, page := range []playwright.Page{persistent.Pages()[0], connected.Contexts()[0].Pages()[0]} {
		calls := spyOn(page, nil)
		equal(t, "the text", must(page.Locator("p").TextContent()), "kept")
		equal(t, "calls through the engine", len(calls.all()), 1)
		must(page.Context().NewCDPSession(page))
	}
}

func TestCoreOffReturnsOwnObjects(t *testing.T) {
	ok(t, Configure(WithMode(Off)))
	defer func() { ok(t, Configure(WithMode(Auto))) }()
	browser, stop, err := browsertest.Launch(Run)
	ok(t, err)
	t.Cleanup(stop)
	page := openIn(t, browser, "<p>plain</p>")
	same(t, "the wrapped page", Wrap(t, page), page)
	ok(t, playwright.NewPlaywrightAssertions().Locator(page.Locator("p")).ToHaveText("plain"))
	if _, ok := expect.Locator(page.Locator("p")).(shim); ok {
		t.Error("the assertions on playwright-go's own locator are wrapped")
	}

	one := Wrap(t, page, WithMode(Auto))
	wrapped(t, "a page with a mode of its own", one)
	popup := must(one.Context().ExpectPage(func() error {
		_, err := one.Evaluate(`() => { window.open(location.href) }`)
		return err
	}))
	equal(t, "the options that its popup inherits", len(popup.(*pageShim).options), 1)
}
