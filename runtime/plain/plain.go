// Package plain makes text from pages and tests safe to print.
package plain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns text as one line that cannot move a terminal's cursor, restyle it or reorder what it shows.
// Line breaks and tabs become spaces. Other controls and invalid bytes are spelt out as in Go, so that nothing is hidden.
func Line(text string) string {
	var line strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case strings.ContainsRune("\t\n\v\f\r\u0085\u2028\u2029", r):
			line.WriteByte(' ')
		case strings.HasPrefix(text, "##["): // GitHub's runner takes this for a command anywhere in a line
			line.WriteString(`\x23`)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&line, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			fmt.Fprintf(&line, `\u%04x`, r)
		default:
			line.WriteRune(r)
		}
		text = text[size:]
	}
	return line.String()
}
