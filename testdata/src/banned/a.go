package banned

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page, name string) {
	page.Locator(".js-save")    // want `matches the banned pattern`
	page.Locator(".js-" + name) // want `selector ".js-…"`
	page.Locator(".save")
	page.GetByText(".js-save")
}
