package pause

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page, debug bool) {
	page.Pause() // want `Pause stops a headed run`
	if debug {
		page.Pause()
	}
}

func debugHere(page playwright.Page) { page.Pause() }
