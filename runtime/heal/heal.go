// Package heal adds self-healing locators to playwright-go tests that run under plain go test or an IDE.
//
// Call [Run] instead of playwright.Run and [NewAssertions] instead of playwright.NewPlaywrightAssertions,
// or cover a single page with [Wrap]. The types stay playwright-go's. Healing is off, and playwright-go's own
// objects come back, until HEALFIX_MODE, .healfix/config.toml or [WithMode] turns it on.
//
// Each call is tied to the test on whose goroutine it is made, or whose goroutine started the calling one.
// Frameworks that run their tests elsewhere say so with [Track] or [Begin].
package heal

import (
	"fmt"

	"github.com/mxschmitt/playwright-go"
)

// Run is playwright.Run. Every browser, page and locator that comes from the result heals.
// A bad setting is an error, whatever the mode.
func Run(options ...*playwright.RunOptions) (*playwright.Playwright, error) {
	mode, err := modeWith(nil)
	if err != nil {
		return nil, err
	}
	pw, err := playwright.Run(options...)
	if err != nil || mode == Off {
		return pw, err
	}
	for _, kind := range []*playwright.BrowserType{&pw.Chromium, &pw.Firefox, &pw.WebKit} {
		*kind = outward(nil, *kind)
	}
	return pw, nil
}

// NewAssertions is playwright.NewPlaywrightAssertions for pages and locators that may come from this package,
// on which playwright-go's own assertions panic. It takes playwright-go's own objects too.
func NewAssertions(timeout ...float64) playwright.PlaywrightAssertions {
	const playwrightDefault = 5000
	assertions := &playwrightAssertionsShim{playwright.NewPlaywrightAssertions(timeout...), playwrightDefault}
	if len(timeout) > 0 {
		assertions.timeout = timeout[0]
	}
	return assertions
}

// Wrap returns a page that heals, as do the popups it opens, and calls [Track].
// The options hold for those pages alone, for as long as they live. A bad one ends the test.
//
// Check the result with [NewAssertions]. A page from [Run] is returned as it is, with the options set.
func Wrap(t T, page playwright.Page, options ...Option) playwright.Page {
	t.Helper()
	mode, err := modeWith(options)
	if err != nil {
		t.Fatal(err)
		return page
	}
	if _, wrapped := page.(*pageShim); !wrapped && mode == Off {
		return page
	}
	test := tests.track(t)
	shim, err := shimOf(page)
	if err == nil {
		shim.lastTest.Store(test)
		err = shim.configure(options)
	}
	if err != nil {
		t.Fatal(err)
		return page
	}
	return shim
}

// shimOf wraps a page that a user passed in.
func shimOf(page playwright.Page) (*pageShim, error) {
	shim, ok := outward(nil, page).(*pageShim)
	if !ok {
		return nil, fmt.Errorf("healfix: %T is not a page that playwright-go made", page)
	}
	return shim, nil
}
