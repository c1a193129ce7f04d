package getby

import pw "github.com/mxschmitt/playwright-go"

const save = "[data-testid=save]"

func _(page pw.Page, card pw.Locator) {
	page.Locator(`[data-testid="save"]`)  // want `native form: GetByTestId\("save"\)`
	card.Locator("data-testid=save")      // want `GetByTestId`
	page.Locator("[placeholder='Email']") // want `GetByPlaceholder\("Email", Exact: true\)`
	card.Locator("[alt=Logo]")            // want `GetByAltText`
	page.Locator(save)                    // want `GetByTestId`

	page.Locator("button[data-testid=save]")
	page.Locator("* > [data-testid=save]")
	page.Locator("[data-testid^=row]")
	page.Locator("[data-testid=save i]")
	page.Locator("[data-testid]")
	page.Locator("[data-qa=save]")
	page.Locator("[aria-label=Save]")
	page.Locator("[role=button]")
	page.Locator("[data-testid=row]", pw.PageLocatorOptions{HasText: "Ann"})
	page.Click("[data-testid=save]")
}

func _(pw pw.Page) {
	pw.Locator("[placeholder=Shadowed]") // want `GetByPlaceholder`
}
