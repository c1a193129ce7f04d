// Package force reports an action that skips Playwright's checks.
//
// A forced click lands although the element is covered, moving or disabled, so the test passes where a user is stuck:
//
//	save.Click(playwright.LocatorClickOptions{Force: playwright.Bool(true)}) // Force skips the checks that a user could do this
//
// A value that is not written as true is not reported.
package force
