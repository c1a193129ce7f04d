// Package positional reports First, Nth and Last.
//
// They pick another element without a word when the list changes:
//
//	rows.Nth(2) // Nth picks by position; use Filter, or a locator with one match
//
// It is off until enabled, because position is often what a test means.
package positional
