package rawselector

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page) {
	page.Locator("#save") // want `selector "#save" is raw`
	page.GetByTestId("card").Locator(page.GetByText("Save"))
}
