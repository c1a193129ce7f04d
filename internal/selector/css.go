package selector

import "strings"

var attributeOps = []string{"=", "~=", "|=", "^=", "$=", "*="}

// css reads a part's comma list.
func (p *parser) css() {
	for p.complex(); p.accept(",") != ""; p.complex() {
		p.branch++
	}
	if !p.done() {
		p.unexpected("the end")
	}
}

// complex reads compounds and the combinators between them.
func (p *parser) complex() {
	p.skipBlank()
	combinator := p.accept(">", "+", "~")
	p.dialect = p.dialect || (combinator != "" && !p.scope.nested)
	for {
		p.skipBlank()
		p.step("css", combinator, p.compound)
		p.skipBlank()
		if p.done() || p.at(",)") {
			return
		}
		if combinator = p.accept(">", "+", "~"); combinator == "" {
			combinator = " "
		}
	}
}

func (p *parser) compound() {
	first := p.pos
	// Playwright lifts its own pseudo-classes out of a compound, so a tag may follow them.
	tagFits := true
	for p.skipComments(); p.pos == first || (!p.done() && !p.at(" \t\n\r\f,)>+~")); p.skipComments() {
		start := p.pos
		switch {
		case p.accept("#") != "":
			if isDigit(p.peek(0)) {
				p.fail(`an id that starts with a digit needs the form [id="..."]`)
			}
			p.emit(Token{Kind: ID}, start, p.ident("an id"))
		case p.accept(".") != "":
			p.emit(Token{Kind: Class}, start, p.ident("a class name"))
		case p.at("["):
			p.attribute()
		case p.at(":"):
			if p.pseudo() {
				continue
			}
		case tagFits && p.accept("*") != "":
			p.dialect = p.dialect || start > first
		case tagFits && p.atIdent():
			p.dialect = p.dialect || start > first
			p.emit(Token{Kind: Tag}, start, p.ident("a tag"))
		case p.at("/") && len(p.steps) == 1 && start == first:
			p.fail("it is read as CSS; XPath that starts with one slash needs the prefix xpath=")
		default:
			p.unexpected("a tag, id, class, attribute or pseudo-class")
		}
		tagFits = false
	}
}

func (p *parser) attribute() {
	start := p.pos
	p.expect("[")
	p.skipBlank()
	p.accept("*|")
	t := Token{Kind: Attribute, Name: p.ident("an attribute name").text}
	p.skipBlank()
	v := p.since(p.pos)
	if t.Op = p.accept(attributeOps...); t.Op != "" {
		p.skipBlank()
		quoted := p.at(`"'`)
		if quoted {
			v = p.quoted()
		} else if p.atIdent() {
			v = p.ident("a value")
		}
		p.skipBlank()
		t.IgnoreCase = strings.EqualFold(p.accept("i", "I", "s", "S"), "i")
		p.skipBlank()
		if !quoted && !p.done() && (v.text == "" || !p.at("]")) {
			p.fail("the value of [%s] needs quotes", t.Name)
		}
	}
	p.expect("]")
	p.emit(t, start, v)
}

func (p *parser) skipBlank() {
	for before := -1; before != p.pos; p.skipComments() {
		before = p.pos
		p.skipSpace()
	}
}

func (p *parser) skipComments() {
	for p.accept("/*") != "" {
		_, after, _ := strings.Cut(p.rest(), "*/")
		p.pos = p.end - len(after)
	}
}
