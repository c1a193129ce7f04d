package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// JSON is the report for programs. It escapes every control that a terminal obeys, which encoding/json alone does not.
func (r Report) JSON() string {
	data, _ := json.MarshalIndent(r, "", "  ") // plain fields always encode
	var text strings.Builder
	for _, char := range string(data) + "\n" {
		if char != '\n' && unicode.In(char, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&text, `\u%04x`, char)
		} else {
			text.WriteRune(char)
		}
	}
	return text.String()
}
