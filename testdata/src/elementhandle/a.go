package elementhandle

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page, rows playwright.Locator) {
	row, _ := page.QuerySelector("tr") // want `QuerySelector gives a handle .* use Locator`
	page.QuerySelectorAll("tr")        // want `use Locator and All`
	rows.ElementHandles()              // want `use All`
	clicked, _ := rows.ElementHandle() // want `use the locator itself`
	clicked.Click()

	row.QuerySelector("td")
	passed, _ := rows.ElementHandle()
	page.Evaluate("e => e.id", passed)
}
