package selector

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
)

var (
	enginePrefix = regexp.MustCompile(`^([\w+:*-]+)\s*=`)
	xpathPrefix  = regexp.MustCompile(`^(\(*//|\.\.)`)
	textPrefix   = regexp.MustCompile(`^\s*text\s*=.`)
)

// parts reads the whole source, split at each >> outside quotes.
func (p *parser) parts() {
	captures := 0
	for start := 0; start <= len(p.source); p.part++ {
		length := partLength(p.source[start:])
		text := p.source[start : start+length]
		p.pos = start + length - len(strings.TrimLeftFunc(text, unicode.IsSpace))
		p.end = p.pos + len(strings.TrimSpace(text))
		p.branch = 0
		if p.readPart() {
			captures++
		}
		start += length + len(">>")
	}
	if captures > 1 {
		p.fail("only one part can capture with *")
	}
	p.dialect = p.dialect || p.part > 1
}

func partLength(s string) int {
	// In text=it's the quote is a letter like any other.
	unquoted := len(s)
	if prefix := textPrefix.FindString(s); prefix != "" {
		unquoted = len(prefix)
	}
	var quote byte
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'' || c == '`') && i < unquoted:
			quote = c
		case strings.HasPrefix(s[i:], ">>"):
			return i
		}
	}
	return len(s)
}

func (p *parser) readPart() (captures bool) {
	start, engine := p.pos, "css"
	switch prefix := enginePrefix.FindStringSubmatch(p.rest()); {
	case prefix != nil:
		p.pos += len(prefix[0])
		engine, captures = strings.CutPrefix(prefix[1], "*")
	case isQuoted(p.rest()):
		engine = "text"
	case xpathPrefix.MatchString(p.rest()):
		engine = "xpath"
	}
	p.dialect = p.dialect || engine != "css" || p.pos > start
	switch engine = strings.TrimSuffix(engine, ":light"); engine {
	case "css":
		p.css()
	case "xpath":
		p.xpath()
	default:
		body := p.pos
		p.pos = start
		p.step(engine, "", func() {
			p.pos = body
			p.engine(engine, start)
		})
	}
	return captures
}

// engine reads the body of a part that is neither CSS nor XPath.
func (p *parser) engine(name string, start int) {
	switch name {
	case "role", "internal:role":
		p.role()
		return
	case "internal:attr", "internal:testid":
		t, v := p.property()
		p.emit(t, start, v)
		if !p.done() {
			p.unexpected("the end")
		}
		return
	}
	body := value{p.rest(), p.pos, p.end}
	p.pos = p.end
	switch name {
	case "text", "internal:text", "internal:label", "internal:has-text", "internal:has-not-text":
		p.text(name, start, body)
	case "id":
		p.emit(Token{Kind: ID}, start, body)
	case "data-testid", "data-test-id", "data-test":
		p.emit(Token{Kind: Attribute, Name: name, Op: "="}, start, body)
	case "nth":
		p.emit(Token{Kind: Position, Name: name}, start, body)
	case "internal:has", "internal:has-not", "internal:and", "internal:or", "internal:chain":
		p.inner(name, body.text)
		p.emit(Token{Kind: Pseudo, Name: strings.TrimPrefix(name, "internal:")}, start, body)
	case "visible", "internal:control", "internal:describe", "aria-ref", "aria-template", "_react", "_vue":
		p.emit(Token{Kind: Pseudo, Name: strings.TrimPrefix(name, "internal:")}, start, body)
	default:
		panic(&Error{Offset: start, Reason: fmt.Sprintf("there is no %q engine", name), Engine: name})
	}
}

// inner checks a selector that stands in a JSON string. Its atoms have no bytes of their own, so they make no tokens.
func (p *parser) inner(engine, body string) {
	var source string
	if json.Unmarshal([]byte(body), &source) != nil {
		p.fail("%s needs a selector in double quotes", engine)
	}
	if p.part == 0 {
		p.fail("%s cannot come first", engine)
	}
	if _, err := Parse(source); err != nil {
		panic(err)
	}
}

func (p *parser) text(engine string, start int, v value) {
	name, internal := strings.CutPrefix(engine, "internal:")
	t := Token{Kind: Text, Name: name, Op: "*="}
	quoted := v.text
	if internal && (strings.HasSuffix(quoted, `"i`) || strings.HasSuffix(quoted, `"s`)) {
		quoted = quoted[:len(quoted)-1]
	}
	switch slash := strings.LastIndexByte(v.text, '/'); {
	case slash > 0 && v.text[0] == '/':
		p.checkPattern(v.text[1:slash], v.text[slash+1:])
		t.Op, v = Pattern, value{v.text[1:slash], v.start + 1, v.start + slash}
	case isQuoted(quoted):
		if !strings.HasSuffix(v.text, "i") {
			t.Op = "="
		}
		v = value{dropBackslashes(quoted[1 : len(quoted)-1]), v.start + 1, v.start + len(quoted) - 1}
		if internal && quoted[0] == '"' && json.Unmarshal([]byte(quoted), &v.text) != nil {
			p.fail("%s needs a JSON string", engine)
		}
	}
	p.within(scope{negated: name == "has-not-text"}, func() { p.emit(t, start, v) })
}

// checkPattern rejects only what JavaScript surely does: its regular expressions allow more than Go's.
func (p *parser) checkPattern(pattern, flags string) {
	for i, flag := range flags {
		if !strings.ContainsRune("dgimsuvy", flag) || strings.ContainsRune(flags[:i], flag) {
			p.fail("%q is read as the flags of a regular expression; quote text that starts with a slash", flags)
		}
	}
	if strings.Contains(pattern, "[]") || strings.Contains(pattern, "[^]") {
		return // whole classes in JavaScript, and the start of one in Go
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	if fault := new(syntax.Error); errors.As(err, &fault) {
		switch fault.Code {
		case syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket, syntax.ErrMissingRepeatArgument:
			p.fail("its regular expression has a fault: %s", fault.Code)
		}
	}
}

func isQuoted(s string) bool {
	return len(s) > 1 && (s[0] == '"' || s[0] == '\'') && s[len(s)-1] == s[0]
}

// dropBackslashes unescapes the strings of the text and role engines, which know no hex escapes.
func dropBackslashes(s string) string {
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) {
			i++
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
