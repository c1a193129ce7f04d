// Package title reports GetByTitle.
//
// A title is a tooltip, which keyboard and touch users do not see:
//
//	page.GetByTitle("Close") // GetByTitle goes by a tooltip; use GetByRole with a name
//
// It is off until enabled.
package title
