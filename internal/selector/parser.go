package selector

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A parser reads source[pos:end], which is one part at a time. Its methods panic with an *Error.
type parser struct {
	*Selector
	pos, end     int
	part, branch int
	depth        int
	scope        scope
}

// A scope says what encloses the atoms being read.
type scope struct{ nested, negated bool }

func (p *parser) fail(format string, args ...any) {
	panic(&Error{Offset: p.pos, Reason: fmt.Sprintf(format, args...)})
}

// unexpected fails at the next character.
func (p *parser) unexpected(wanted string) {
	if p.done() {
		p.fail("it ends where %s should follow", wanted)
	}
	r, _ := utf8.DecodeRuneInString(p.rest())
	p.fail("%q stands where %s should", string(r), wanted)
}

func (p *parser) done() bool   { return p.pos >= p.end }
func (p *parser) rest() string { return p.source[p.pos:p.end] }

// peek returns the byte that many ahead, or 0 past the end.
func (p *parser) peek(ahead int) byte {
	if p.pos+ahead >= p.end {
		return 0
	}
	return p.source[p.pos+ahead]
}

func (p *parser) at(anyOf string) bool { return strings.IndexByte(anyOf, p.peek(0)) >= 0 }

// accept reads the first of the choices that comes next, and returns it.
func (p *parser) accept(choices ...string) string {
	for _, choice := range choices {
		if strings.HasPrefix(p.rest(), choice) {
			p.pos += len(choice)
			return choice
		}
	}
	return ""
}

func (p *parser) expect(text string) {
	if p.accept(text) == "" {
		p.unexpected(`"` + text + `"`)
	}
}

func (p *parser) while(wanted func(byte) bool) string {
	start := p.pos
	for !p.done() && wanted(p.peek(0)) {
		p.pos++
	}
	return p.source[start:p.pos]
}

func (p *parser) skipSpace() { p.while(isSpace) }

// within runs read one level further in.
func (p *parser) within(inner scope, read func()) {
	if p.depth++; p.depth > maxDepth {
		p.fail("it nests deeper than %d levels", maxDepth)
	}
	outer := p.scope
	p.scope = scope{outer.nested || inner.nested, outer.negated || inner.negated}
	read()
	p.scope = outer
	p.depth--
}

// step runs read as one step, unless it lies within another.
func (p *parser) step(engine, combinator string, read func()) {
	if p.scope.nested {
		read()
		return
	}
	if combinator == "" && p.part > 0 {
		combinator = ">>"
	}
	index := len(p.steps)
	p.steps = append(p.steps, Step{Start: p.pos, Part: p.part, Branch: p.branch, Engine: engine, Combinator: combinator})
	read()
	p.steps[index].End = p.pos
}

// A value is unescaped text, and where it is written.
type value struct {
	text       string
	start, end int
}

// since returns the source from start to here, as it is.
func (p *parser) since(start int) value { return value{p.source[start:p.pos], start, p.pos} }

// emit adds a token that runs from start to here, and returns its index.
func (p *parser) emit(t Token, start int, v value) int {
	t.Start, t.End = start, p.pos
	t.Value, t.ValueStart, t.ValueEnd = v.text, v.start, v.end
	t.Step, t.Branch = len(p.steps)-1, p.branch
	t.Nested, t.Negated = p.scope.nested, p.scope.negated
	p.tokens = append(p.tokens, t)
	return len(p.tokens) - 1
}

func isSpace(c byte) bool  { return c == ' ' || c == '\t' || isNewline(c) }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNewline(c byte) bool   { return c == '\n' || c == '\r' || c == '\f' }
func isNameStart(c byte) bool { return isLetter(c) || c == '_' || c >= utf8.RuneSelf }
func isNameByte(c byte) bool  { return isNameStart(c) || isDigit(c) || c == '-' }

func set(words string) map[string]bool {
	members := map[string]bool{}
	for _, word := range strings.Fields(words) {
		members[word] = true
	}
	return members
}
