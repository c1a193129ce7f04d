package stockassert

import (
	"pages"

	"github.com/healfix/healfix/runtime/heal"
	"github.com/mxschmitt/playwright-go"
)

var expect = playwright.NewPlaywrightAssertions(500)

func wrapped(page playwright.Page) {
	healing := heal.Wrap(nil, page)
	expect.Locator(healing.Locator("#a").First()) // want `use heal.NewAssertions`
	expect.Page(healing)                          // want `use heal.NewAssertions`
	heal.NewAssertions().Page(healing)
}

func fromRun() {
	pw, _ := heal.Run()
	browser, _ := pw.Chromium.Launch()
	page, _ := browser.NewPage()
	pages.Visible(page.Locator("#a")) // want `may be a healing object`
}

func stock() {
	pw, _ := playwright.Run()
	browser, _ := pw.Chromium.Launch()
	page, _ := browser.NewPage()
	expect.Page(page)
	pages.Visible(page.Locator("#a"))
}
