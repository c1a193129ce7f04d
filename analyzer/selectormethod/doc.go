// Package selectormethod reports page.Click(selector) and its kin, which Playwright discourages.
//
// They take the first of several matches without a word, so they can act on the wrong element:
//
//	page.Click(".delete") // Click with a selector takes the first of several matches; use Locator(…).Click
//
// The fix keeps the behaviour and makes it visible, as page.Locator(".delete").First().Click(). Remove First
// where one match is expected. There is no fix if the options are not written in the call, if the handle of
// WaitForSelector is used, or in a module that sets StrictSelectors.
package selectormethod
