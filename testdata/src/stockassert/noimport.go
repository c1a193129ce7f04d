package stockassert

import (
	"pages"

	"github.com/mxschmitt/playwright-go"
)

func throughFacts(page playwright.Page) {
	playwright.NewPlaywrightAssertions().Page(pages.Healing(page)) // want `may be a healing object`
}
