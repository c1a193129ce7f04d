package heal

import (
	"time"

	"github.com/mxschmitt/playwright-go"
)

// assertion is what it takes to make the same assertions on another locator.
type assertion struct {
	from    *playwrightAssertionsShim
	negated bool
}

// Locator returns playwright-go's own assertions for a locator that is not healed.
func (w *playwrightAssertionsShim) Locator(locator playwright.Locator) playwright.LocatorAssertions {
	raw := w.rawPlaywrightAssertions.Locator(inward(nil, locator))
	if shim, ok := locator.(*locatorShim); ok && shim.healable() && shim.Err() == nil {
		return &locatorAssertionsShim{raw, shim.target, assertion{from: w}}
	}
	return raw
}

// Not negates, and as in playwright-go a second Not does not undo that.
func (w *locatorAssertionsShim) Not() playwright.LocatorAssertions {
	return &locatorAssertionsShim{w.rawLocatorAssertions.Not(), w.target, assertion{w.from, true}}
}

func (w *locatorAssertionsShim) do(c call, send sender[playwright.LocatorAssertions]) (any, error) {
	c.negated, c.fallback = w.negated, &w.from.timeout
	return w.perform(c, func(other playwright.Locator, limit time.Duration) (any, error) {
		if other == nil {
			return send(w.rawLocatorAssertions, limit)
		}
		assertions := w.from.rawPlaywrightAssertions.Locator(other)
		if w.negated {
			assertions = assertions.Not()
		}
		return send(assertions, limit)
	})
}
