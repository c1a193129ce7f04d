// Package badselector reports a selector that Playwright would reject.
//
// The fault otherwise shows only when the line runs, and IsVisible or Count may turn it into a wrong answer:
//
//	page.Locator("button:contains(Save)") // selector "button:contains(Save)" is invalid: ...
//
// A selector that is computed at run time is not judged, nor one that a helper inspects or uses in only some
// branches. An unknown engine is accepted in a module that calls Selectors.Register.
package badselector
