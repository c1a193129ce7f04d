// Package rawselector reports every CSS or XPath selector, for teams that locate by role, label, text and test id alone.
//
//	page.Locator("#save") // selector "#save" is raw; use GetByRole, GetByLabel or GetByTestId
//
// It is off until enabled.
package rawselector
