// Package wire is what a test process and the OCR helper program agree on: where the program is,
// and the JSON that they exchange on its standard input and output, one reply to each query.
package wire

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
)

// HelperDir returns the folder in the user's cache that has a subfolder for each build of the helper.
func HelperDir() (string, error) {
	cache, err := os.UserCacheDir()
	// The number changes with the messages, as a module may hold an older copy of this package.
	return filepath.Join(cache, "healfix", "ocr-v1"), err
}

// HelperName returns the name of the helper's file.
func HelperName() string {
	if runtime.GOOS == "windows" {
		return "healfix-ocr.exe"
	}
	return "healfix-ocr"
}

// A Query asks where some texts are on a screenshot. All rectangles are in the screenshot's pixels.
type Query struct {
	PNG []byte
	// Before is an earlier screenshot. If it is set, only text that has appeared since counts.
	Before []byte
	// Scale is the number of pixels to a CSS pixel.
	Scale float64
	// Only text that reaches into one of the Areas is read.
	Areas     []image.Rectangle
	Wanted    []Wanted
	Languages []string
	// List says that lines which stand close together are separate entries, as in an open dropdown.
	List bool
	// Fields asks for the fields that each match labels.
	Fields bool
}

// Wanted is the whole text of a label, or a regular expression for it.
type Wanted struct {
	Text    string
	Pattern bool
}

// A Reply holds the matches of each wanted text, in the query's order, or an error.
type Reply struct {
	Matches [][]Match
	Error   string
}

// A Match is a label that reads as a wanted text.
type Match struct {
	Text string
	Box  image.Rectangle
	// Confidence runs from 0 to 1. It is 0 for a label that may be the wanted one, but whose readings disagree.
	Confidence float64
	// Faded is set for grey on grey, the look of a disabled control.
	Faded bool
	// Bare is set for text with no button around it, which may be a link as well as a title.
	Bare bool
	// Fields are the input boxes that the label may belong to.
	Fields []Field
}

// A Field is a box that looks like a text field or a dropdown.
type Field struct {
	Box   image.Rectangle
	Empty bool
}
