// Package networkidle reports a wait for the network to go idle.
//
// It costs half a second each time, never ends on a page that polls, and says nothing of what the page shows:
//
//	page.Goto(url, playwright.PageGotoOptions{WaitUntil: playwright.WaitUntilStateNetworkidle}) // networkidle is slow or flaky
//
// A state that is spelt as a string is not seen.
package networkidle
