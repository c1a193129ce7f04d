// Package generatedid reports ids that a framework made up.
//
// They change with the next build, or with the order in which components render:
//
//	page.Locator("#mui-4821") // selector "#mui-4821" depends on the generated id "mui-4821"
//
// Ids that people write, such as #row-12, are not reported. A short hash that reads like a word is missed.
package generatedid
