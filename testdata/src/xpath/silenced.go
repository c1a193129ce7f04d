package xpath

import "github.com/mxschmitt/playwright-go"

func silenced(page playwright.Page) {
	page.Locator("//div[2]") //healvet:ignore xpath a vendor's widget
	page.Locator("//div[2]") // want `position`

	// healvet:ignore sleep,xpath a vendor's widget
	page.Locator(
		"//div[2]",
	)
	page.Locator("//div[2]") // want `position`

	page.Locator("//div[2]") //healvet:ignore sleep another check // want `position`
	page.Locator("//div[2]") //healvet:ignore xpath // want `position`
}

// whole is covered to its end.
//
//healvet:ignore xpath a vendor's widget
func whole(page playwright.Page) {
	page.Locator("//div[2]")
}
