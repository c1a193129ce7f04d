// Package pages holds helpers that the cases reach through facts.
package pages

import (
	"github.com/healfix/healfix/runtime/heal"
	"github.com/mxschmitt/playwright-go"
)

const Absolute = "xpath=/html/body/div"

type Form struct {
	Page   playwright.Page
	Submit string
}

func (f Form) Send() error { return Click(f.Page, f.Submit, "form") }

func Click(page playwright.Page, target, note string) error { return page.Locator(target).Click() }

func Healing(page playwright.Page) playwright.Page { return heal.Wrap(nil, page) }

func Visible(l playwright.Locator) error {
	return playwright.NewPlaywrightAssertions().Locator(l).ToBeVisible()
}
