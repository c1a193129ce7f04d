package hashedclass

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page) {
	page.Locator(".css-1x2y3z4")             // want `hashed class "css-1x2y3z4"`
	page.Locator("form .Button_root__a8Xk2") // want `hashed class`

	page.Locator(".card__title--large")
	page.Locator(`[class^="Button_root"]`)
}
