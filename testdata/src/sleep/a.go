package sleep

import (
	"time"

	"pages"

	"github.com/mxschmitt/playwright-go"
)

func _(page playwright.Page, save playwright.Locator, deadline time.Time) {
	time.Sleep(time.Second)
	save.Click()
	time.Sleep(time.Second)  // want `a fixed sleep`
	page.WaitForTimeout(500) // want `a fixed sleep`
	for range 3 {
		save.Click()
		time.Sleep(time.Second) // want `a fixed sleep`
	}

	time.Sleep(time.Until(deadline))
	for range 10 {
		if n, _ := save.Count(); n > 0 {
			break
		}
		page.WaitForTimeout(50)
	}
	page.Route("**", func(route playwright.Route) {
		page.WaitForTimeout(300)
		route.Continue()
	})
}

func _(page playwright.Page) {
	pages.Click(page, "#a", "")
	time.Sleep(time.Second) // want `a fixed sleep`
}

func _(clock, other playwright.Locator) {
	clock.TextContent()
	time.Sleep(time.Second)
	clock.TextContent()
	time.Sleep(time.Second) // want `a fixed sleep`
	other.TextContent()
}

func startServer() {}

func _() {
	startServer()
	time.Sleep(time.Second)
}
