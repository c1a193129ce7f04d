package locator

import (
	"regexp"
	"strconv"
)

// A Site is a line of the user's source.
type Site struct {
	// File is a slash path relative to the module root.
	File string `json:"file"`
	Line int    `json:"line"`
	// Func is the enclosing function as the Go runtime names it, such as "example.com/app/e2e.TestCart.func1".
	Func string `json:"func,omitempty"`
	// Sum is sidecar.LineSum of the line, which finds it again once it has moved.
	// The text itself is not kept, because it may hold a typed value.
	Sum string `json:"sum,omitempty"`
}

func (s Site) String() string { return s.File + ":" + strconv.Itoa(s.Line) }

// A Stack holds the user's own frames of a call, innermost first.
type Stack []Site

// Masks matches what stands in stored text for a typed value (‹typed 2›) or a secret (‹secret›).
// A mask stands for any text, and is never written into source.
var Masks = regexp.MustCompile(`‹(?:typed(?: \d+)?|secret)›`)
