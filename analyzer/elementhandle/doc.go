// Package elementhandle reports an element handle where a locator belongs.
//
// A handle is bound to one node. It goes stale when the page renders again, and QuerySelector does not wait for it:
//
//	row, err := page.QuerySelector(".row") // QuerySelector gives a handle that goes stale; use Locator
//
// A handle from Locator.ElementHandle is reported only if it is acted on: passing one to a script is what it is for.
// There is no fix, because a locator waits where a handle is nil.
package elementhandle
