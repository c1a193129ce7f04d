package utilityclass

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page) {
	page.Locator("button.px-4") // want `styling class "px-4"`
	page.Locator(".col-md-6 a") // want `styling class "col-md-6"`

	page.Locator(".btn-primary")
	page.Locator(".text-danger")
	page.Locator(".text-editor.hidden")
}
