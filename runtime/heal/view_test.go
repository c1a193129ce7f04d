package heal

import (
	"bytes"
	"errors"
	"image/jpeg"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/browser"
)

func viewOf(page playwright.Page) pageView { return pageView{page.(*pageShim)} }

func TestCoreWaitAttached(t *testing.T) {
	page := open(t, `<p hidden>1</p><p>2</p><iframe srcdoc="<i></i><i></i>"></iframe>`, playwright.BrowserNewContextOptions{StrictSelectors: new(true)})
	frame := viewOf(page).Main()
	ok(t, frame.WaitAttached(css("p"), time.Minute))
	ok(t, frame.WaitAttached(locator.Chain{locator.Call("FrameLocator", "iframe"), locator.Select("i")}, time.Minute))
	if err := frame.WaitAttached(css("b"), time.Microsecond); !errors.Is(err, playwright.ErrTimeout) {
		t.Errorf("got %v, want a timeout", err)
	}
	page.SetDefaultTimeout(1)
	must(page.Evaluate(`() => { setTimeout(() => document.body.append(document.createElement("b")), 200) }`))
	ok(t, frame.WaitAttached(css("b"), 0))
	equal(t, "matches", must(frame.EvaluateAll(css("p"), "(all, more) => all.length + more", 1)), 3)
}

func TestCorePageView(t *testing.T) {
	page := open(t, `<body style="margin:0"><iframe style="border:0;margin:20px" srcdoc="<body style='margin:5px'>
		<input style='display:block;box-sizing:border-box;width:80px;height:30px'>"></iframe>`)
	view := viewOf(page)
	input := locator.Chain{locator.Call("FrameLocator", "iframe"), locator.Select("input")}
	equal(t, "the box", must(view.Box(view.Main(), input)), browser.Rect{X: 25, Y: 25, W: 80, H: 30})
	if _, err := view.Box(view.Main(), css("#none")); err == nil {
		t.Error("a missing element has a box")
	}
	ok(t, view.BringToFront())
	ok(t, view.Click(40, 40))
	ok(t, view.Type("ab"))
	ok(t, view.Press("Backspace"))
	equal(t, "what was typed", must(page.FrameLocator("iframe").Locator("input").InputValue()), "a")

	shot := must(jpeg.Decode(bytes.NewReader(must(view.Screenshot(browser.Shot{JPEG: true, Mask: []locator.Chain{input}})))))
	if _, green, _, _ := shot.At(60, 40).RGBA(); green > 0xe000 {
		t.Errorf("the masked field shows as %v", shot.At(60, 40))
	}
	equal(t, "the test id attribute", view.TestIDAttribute(), "data-testid")
	ok(t, page.Close())
	equal(t, "closed", view.Closed(), true)
}

func TestCoreRequestsInFlight(t *testing.T) {
	page := open(t, "")
	pending := func() int { n, _ := viewOf(page).Requests(); return n }
	held := make(chan playwright.Route, 1)
	ok(t, page.Route("**/slow", func(route playwright.Route) { held <- route }))
	start := func() playwright.Route {
		must(page.Evaluate(`() => { fetch("/slow").then(r => r.text()) }`))
		return <-held
	}
	settle := func() {
		for deadline := time.Now().Add(time.Minute); pending() > 0; time.Sleep(5 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("a request stays in flight")
			}
		}
	}
	settle()
	route := start()
	equal(t, "requests in flight", pending(), 1)
	ok(t, route.Fulfill())
	settle()
	start()
	must(page.Reload())
	settle()
}
