package droppederror

import (
	"assert"

	"github.com/mxschmitt/playwright-go"
)

func _(page playwright.Page, save playwright.Locator, expect playwright.PlaywrightAssertions) error {
	expect.Locator(save).ToBeVisible()    // want `ToBeVisible is dropped, so this assertion cannot fail`
	_ = expect.Page(page).ToHaveURL("/a") // want `cannot fail`
	save.Click()                          // want `Click is dropped, so the test goes on`
	_ = page.Keyboard().Press("Enter")    // want `Press is dropped`
	save.WaitFor()                        // want `WaitFor is dropped`
	response, _ := page.Goto("/")         // want `Goto is dropped`
	_, err := page.ExpectResponse(response, func() error {
		_ = save.Click() // want `Click is dropped`
		return nil
	})

	assert.NoError(save.Click())
	_ = save.WaitFor()
	_ = save.Click(playwright.LocatorClickOptions{Timeout: playwright.Float(500)})
	assert.Eventually(func() bool {
		_ = save.Click()
		return true
	})
	defer func() { _ = save.Click() }()
	go func() { _, _ = page.Goto("/slow") }()
	defer save.Click()
	page.WaitForTimeout(1)
	page.Close()
	return err
}
