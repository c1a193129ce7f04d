package plain

import "testing"

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"Größe 日本語 👩\u200d💻 \ufffd": "Größe 日本語 👩\u200d💻 \ufffd",
		"a\r\nb\tc\u2028d":          "a  b c d",
		"\x1b[2Jgone\a\x7f":         `\x1b[2Jgone\x07\x7f`,
		"\u009b31m":                 `\u009b31m`,
		"a ##[error]b":              `a \x23#[error]b`,
		"\x9b31m":                   `\x9b31m`,
		"pay\u202eevil\u2066\u061c": `pay\u202eevil\u2066\u061c`,
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}
