// Package droppederror reports an action, wait or assertion whose error is thrown away.
//
// playwright-go's assertions only return an error, so one that drops it cannot fail.
// After a dropped action the test goes on in the wrong state, and fails somewhere else:
//
//	expect.Locator(total).ToHaveText("3") // the error of ToHaveText is dropped, so this assertion cannot fail
//
// Assigning the error to _ is taken as meant for a wait, for an action that sets its own timeout,
// and in code that polls, cleans up or runs in the background.
package droppederror
