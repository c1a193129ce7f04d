package csschain

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page) {
	page.Locator("main > div:nth-child(2) button") // want `position :nth-child\(2\)`
	page.Locator("#app .a .b .c button")           // want `5 levels`
	page.Locator("#app > div > div > span")        // want `3 unnamed wrappers`

	page.Locator("#orders tr.open td:nth-child(2)")
	page.Locator("li:nth-child(2)")
	page.Locator(".menu li:first-child")
	page.Locator(".a .b .c, .d .e .f")
}
