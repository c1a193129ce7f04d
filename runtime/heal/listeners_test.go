package heal

import (
	"sync/atomic"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

func TestCoreRemoveListener(t *testing.T) {
	page := open(t, "")
	var typed, untyped, once, kept atomic.Int32
	onTyped := func(playwright.ConsoleMessage) { typed.Add(1) }
	onUntyped := func(playwright.ConsoleMessage) { untyped.Add(1) }
	page.OnConsole(onTyped)
	page.On("console", onUntyped)
	page.Once("console", func(playwright.ConsoleMessage) { once.Add(1) })
	page.OnConsole(func(playwright.ConsoleMessage) { kept.Add(1) })
	logOnce := func() []int32 {
		must(page.ExpectConsoleMessage(func() error {
			_, err := page.Evaluate(`() => console.log("x")`)
			return err
		}))
		return []int32{typed.Load(), untyped.Load(), once.Load(), kept.Load()}
	}
	equal(t, "listeners", page.ListenerCount("console"), 4)
	equal(t, "calls", logOnce(), []int32{1, 1, 1, 1})

	page.RemoveListener("console", onTyped)
	page.RemoveListener("console", onUntyped)
	equal(t, "calls after removing two", logOnce(), []int32{1, 1, 1, 2})
	equal(t, "listeners left", page.ListenerCount("console"), 1)
}

func TestCoreOwnListenersAreHidden(t *testing.T) {
	page := open(t, "")
	equal(t, "request listeners", page.ListenerCount("request"), 0)
	page.RemoveListeners("request")
	_, before := pageView{page.(*pageShim)}.Requests()
	must(page.Reload())
	if _, after := (pageView{page.(*pageShim)}).Requests(); !after.After(before) {
		t.Error("healfix no longer hears of requests")
	}
}
