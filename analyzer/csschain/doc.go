// Package csschain reports CSS chains that map the page's layout.
//
// A chain is reported if it has five steps or more, passes three unnamed divs or spans, or counts siblings:
//
//	page.Locator("main > div:nth-child(2) button") // selector ... picks an element by its position :nth-child(2)
//
// The column of a table (td:nth-child(2)), :first-child, :last-child and a lone li:nth-child(2) are not reported.
// A chain that is spread over several Locator calls is not seen as one.
package csschain
