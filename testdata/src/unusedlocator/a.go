package unusedlocator

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page, expect playwright.PlaywrightAssertions) {
	page.Locator("#done")      // want `never used`
	_ = page.GetByText("Done") // want `never used`
	rows := page.Locator("tr")
	rows.First()               // want `never used`
	expect.Locator(rows).Not() // want `never finished`

	rows.First().Click()
	post(page)
}

func post(page playwright.Page) playwright.Locator { return page.Locator(".posted") }
