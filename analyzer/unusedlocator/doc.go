// Package unusedlocator reports a locator, or the start of an assertion, that is made and thrown away.
//
// Making a locator looks nothing up and waits for nothing, so the line checks nothing:
//
//	page.Locator("#done") // this locator is never used, so nothing is looked up
//
// A locator that is stored in a field or passed on counts as used.
package unusedlocator
