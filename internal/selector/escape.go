package selector

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Ident escapes s as a CSS identifier, for use after # or a dot.
func Ident(s string) string {
	var out strings.Builder
	for i, r := range s {
		leads := i == 0 || (i == 1 && s[0] == '-')
		switch {
		// Playwright trims a selector, which would strip a space that is escaped as itself.
		case unicode.IsControl(r) || unicode.IsSpace(r) || (leads && '0' <= r && r <= '9'):
			fmt.Fprintf(&out, `\%x `, r)
		case s == "-" || (r <= unicode.MaxASCII && !isNameByte(byte(r))):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// String writes s as a CSS string, in double quotes.
func String(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\%x `, r)
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

func (p *parser) atIdent() bool {
	if p.at("-") {
		return p.peek(1) == '-' || isNameStart(p.peek(1)) || p.atEscape(1)
	}
	return isNameStart(p.peek(0)) || p.atEscape(0)
}

func (p *parser) atEscape(ahead int) bool {
	return p.peek(ahead) == '\\' && !isNewline(p.peek(ahead+1))
}

func (p *parser) ident(wanted string) value {
	if !p.atIdent() {
		p.unexpected(wanted)
	}
	start := p.pos
	var text strings.Builder
	for text.WriteString(p.while(isNameByte)); p.atEscape(0); text.WriteString(p.while(isNameByte)) {
		p.escape(&text)
	}
	return value{text.String(), start, p.pos}
}

// quoted reads a CSS string.
func (p *parser) quoted() value {
	quote := p.accept(`"`, "'")
	start := p.pos
	var text strings.Builder
	for !p.at(quote) {
		switch {
		case p.done() || isNewline(p.peek(0)):
			p.fail("a string lacks its closing %s", quote)
		case p.atEscape(0):
			p.escape(&text)
		case p.accept("\\\r\n", "\\\n", "\\\r", "\\\f") == "":
			text.WriteByte(p.peek(0))
			p.pos++
		}
	}
	p.pos++
	return value{text.String(), start, p.pos - 1}
}

func (p *parser) escape(text *strings.Builder) {
	p.pos++
	start := p.pos
	digits := p.while(func(c byte) bool { return p.pos < start+6 && (isDigit(c) || ('a' <= c|0x20 && c|0x20 <= 'f')) })
	code, _ := strconv.ParseInt(digits, 16, 32)
	switch {
	case code > 0:
		text.WriteRune(rune(code))
	case digits != "" || p.done():
		text.WriteRune(unicode.ReplacementChar)
	default:
		text.WriteByte(p.peek(0))
		p.pos++
	}
	if digits != "" {
		p.accept("\r\n", " ", "\t", "\n", "\r", "\f")
	}
}
