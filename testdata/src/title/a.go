package title

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page) {
	page.GetByTitle("Close") // want `goes by a tooltip`
	page.GetByText("Close")
}
