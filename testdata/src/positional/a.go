package positional

import "github.com/mxschmitt/playwright-go"

func _(rows playwright.Locator, list interface{ First() }) {
	rows.First() // want `First picks by position`
	rows.Nth(2)  // want `Nth picks`
	rows.Last()  // want `Last picks`
	list.First()
}
