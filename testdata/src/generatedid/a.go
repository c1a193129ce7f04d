package generatedid

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page) {
	page.Locator("#mui-4821")    // want `generated id "mui-4821"`
	page.Locator(`[id=":r1f:"]`) // want `generated id ":r1f:"`

	page.Locator("#row-12")
	page.Locator("#oauth2-login")
	page.Locator(`[id^="mui-"]`)
}
