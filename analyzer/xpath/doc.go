// Package xpath reports XPath that spells out the way from the root, or counts siblings.
//
// Such a path breaks when a wrapper or a sibling is added, or worse, finds another element:
//
//	page.Locator("//ul/li[3]/a") // selector "//ul/li[3]/a" picks an element by its position [3]
//
// XPath that goes by attributes or text is not reported. Neither are the column of a table (td[2]),
// which seldom has another name, and the nearest of a kind (ancestor::form[1]).
package xpath
