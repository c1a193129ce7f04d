// Package banned reports selectors that match a team's own patterns.
//
// The patterns are regular expressions, from the setting vet_banned and the flag -banned. With `^\.js-`:
//
//	page.Locator(".js-save") // selector ".js-save" matches the banned pattern ^\.js-
//
// In a computed selector, a pattern sees the format, or … for each part that is joined in.
package banned
