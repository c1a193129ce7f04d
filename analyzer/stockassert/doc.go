// Package stockassert reports a healing page or locator that can reach playwright-go's own assertions.
//
// Those cast their argument to a private type, so they panic as soon as healing is on:
//
//	page = heal.Wrap(t, page)
//	playwright.NewPlaywrightAssertions().Page(page) // this may be a healing object, on which ... panic
//
// The fix calls heal.NewAssertions, which takes both kinds. It needs a file that imports heal already.
// Objects are followed through variables, fields and helpers, also across packages, but not through channels.
package stockassert
