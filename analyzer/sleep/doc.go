// Package sleep reports a fixed wait for the page.
//
// It is too long on a quick machine and too short on a busy one:
//
//	save.Click()
//	time.Sleep(time.Second) // a fixed sleep is slow or flaky; wait for what should happen
//
// WaitForTimeout is reported anywhere, and time.Sleep where its length is constant and it follows a step in the
// browser in the same function. Neither is reported in a loop that polls, in a route's handler, where it plays
// a slow server, or between two equal reads, which check that nothing changes.
package sleep
