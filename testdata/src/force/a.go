package force

import "github.com/mxschmitt/playwright-go"

func _(save playwright.Locator, force bool) {
	save.Click(playwright.LocatorClickOptions{Force: playwright.Bool(true)}) // want `Force skips the checks`
	var options playwright.PageClickOptions
	options.Force = playwright.Bool(true) // want `Force skips`

	options.Strict = playwright.Bool(true)
	save.Click(playwright.LocatorClickOptions{Force: playwright.Bool(false)})
	save.Click(playwright.LocatorClickOptions{Force: playwright.Bool(force)})
	_ = struct{ Force *bool }{Force: playwright.Bool(true)}
}
