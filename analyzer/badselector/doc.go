// Package badselector reports a selector that Playwright would reject.
//
// The fault otherwise shows only when the line runs, and not at all where the error is dropped:
//
//	page.Locator("button:contains(Save)") // selector "button:contains(Save)" is invalid: ...
//
// A selector that is computed at run time is not judged, nor one that a helper inspects or uses in only some
// branches. An unknown engine is accepted in a module that calls Selectors.Register.
package badselector
