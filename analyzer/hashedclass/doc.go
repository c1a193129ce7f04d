// Package hashedclass reports classes that hold a build's hash.
//
// CSS modules and CSS-in-JS libraries change the hash whenever the style changes:
//
//	page.Locator(".css-1x2y3z4") // selector ".css-1x2y3z4" depends on the hashed class "css-1x2y3z4"
//
// A short hash that reads like a word is missed.
package hashedclass
