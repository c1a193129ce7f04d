package locator

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxTyped is far more than a person types, and bounds the parser's recursion.
const maxTyped = 4096

// callForm tells calls from a bare selector: in no selector does a bracket follow only names and dots.
var callForm = regexp.MustCompile(`^(?:[\pL_][\pL\d_]*\.\s*)*[\pL_][\pL\d_]*\(`)

// Parse reads a locator that a person typed, in any of three forms:
//
//	GetByRole("button", Name: "Save")
//	page.GetByRole(*playwright.AriaRoleButton, playwright.PageGetByRoleOptions{Name: "Save"})
//	form button.save
//
// Arguments must be literals. Selector strings are taken as they are.
func Parse(text string) (Chain, error) {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return nil, errors.New("the locator is empty")
	case len(text) > maxTyped:
		return nil, fmt.Errorf("the locator is longer than %d bytes", maxTyped)
	case !callForm.MatchString(text):
		return Chain{Select(text)}, nil
	}
	p := &parser{}
	p.scan(text)
	chain := p.chain()
	if len(p.words) > 0 {
		p.expected("a dot or the end")
	}
	if p.err != nil {
		return nil, p.err
	}
	return chain, nil
}

type word struct {
	token token.Token
	text  string
}

// A parser works on Go's tokens, since the short form is not Go syntax.
// Its first error empties the input, which ends every loop.
type parser struct {
	words []word
	err   error
}

func (p *parser) scan(text string) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, []byte(text), func(_ token.Position, message string) { p.fail(errors.New(message)) }, 0)
	for {
		_, kind, literal := s.Scan()
		switch {
		case kind == token.EOF || p.err != nil:
			return
		case kind == token.SEMICOLON && literal == "\n":
		case literal == "":
			p.words = append(p.words, word{kind, kind.String()})
		default:
			p.words = append(p.words, word{kind, literal})
		}
	}
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err, p.words = err, nil
	}
}

func (p *parser) expected(what string) {
	found := "the end"
	if len(p.words) > 0 {
		found = p.words[0].text
	}
	p.fail(fmt.Errorf("expected %s, found %s", what, found))
}

// at reports whether the input starts with these tokens.
func (p *parser) at(kinds ...token.Token) bool {
	return len(p.words) >= len(kinds) &&
		slices.EqualFunc(p.words[:len(kinds)], kinds, func(w word, kind token.Token) bool { return w.token == kind })
}

func (p *parser) skip(kinds ...token.Token) bool {
	found := p.at(kinds...)
	if found {
		p.words = p.words[len(kinds):]
	}
	return found
}

func (p *parser) take(kind token.Token, what string) string {
	if !p.at(kind) {
		p.expected(what)
		return ""
	}
	text := p.words[0].text
	p.words = p.words[1:]
	return text
}

// skipQualifiers drops receivers and package names, such as "s.page." and "playwright.".
func (p *parser) skipQualifiers() {
	for p.at(token.IDENT, token.PERIOD) {
		p.words = p.words[2:]
	}
}

func (p *parser) chain() Chain {
	p.skipQualifiers()
	chain := Chain{p.link()}
	for p.skip(token.PERIOD) {
		chain = append(chain, p.link())
	}
	return chain
}

func (p *parser) link() Link {
	link := Link{Method: p.take(token.IDENT, "a method")}
	p.take(token.LPAREN, "(")
	p.list(token.RPAREN, func() {
		p.skipQualifiers()
		switch {
		case p.at(token.IDENT, token.COLON):
			p.option(&link)
		case p.skip(token.IDENT, token.LBRACE):
			p.list(token.RBRACE, func() { p.option(&link) })
		case link.Arg == nil && link.Options == nil:
			value := p.value()
			link.Arg = &value
		default:
			p.expected("an option such as Exact: true")
		}
	})
	if err := link.checkSignature(); err != nil {
		p.fail(err)
	}
	return link
}

func (p *parser) list(closing token.Token, item func()) {
	for !p.at(closing) {
		item()
		if !p.skip(token.COMMA) {
			break
		}
	}
	p.take(closing, closing.String())
}

func (p *parser) option(link *Link) {
	name := p.take(token.IDENT, "an option's name")
	p.take(token.COLON, ":")
	if _, set := link.Options[name]; set {
		p.fail(fmt.Errorf("option %s is given twice", name))
	}
	*link = link.With(name, p.value())
}

func (p *parser) value() Value {
	p.skip(token.MUL)
	p.skipQualifiers()
	switch {
	case p.at(token.STRING):
		return Text(p.text())
	case p.skip(token.SUB):
		return Number(-p.number())
	case p.at(token.INT):
		return Number(p.number())
	case p.at(token.IDENT, token.LPAREN):
		return p.call()
	}
	name := p.take(token.IDENT, "a literal")
	if name == "true" || name == "false" {
		return Flag(name == "true")
	}
	role, isRole := strings.CutPrefix(name, "AriaRole")
	if !isRole {
		p.fail(fmt.Errorf("%s is not a literal; put text in quotes", name))
	}
	return Text(strings.ToLower(role))
}

// call reads a pattern, a wrapped literal such as playwright.Bool(true), or a nested locator.
func (p *parser) call() Value {
	var value Value
	switch p.words[0].text {
	case "regexp", "MustCompile":
		p.words = p.words[2:]
		value = Value{Kind: KindPattern, Text: p.text()}
		if _, err := regexp.Compile(value.Text); err != nil {
			p.fail(err)
		}
	case "Bool", "Int", "String", "AriaRole", "new":
		p.words = p.words[2:]
		value = p.value()
	default:
		return Nested(p.chain())
	}
	p.take(token.RPAREN, ")")
	return value
}

func (p *parser) text() string {
	text, err := strconv.Unquote(p.take(token.STRING, "a string"))
	if err != nil {
		p.fail(err)
	}
	return text
}

func (p *parser) number() int {
	number, err := strconv.ParseInt(p.take(token.INT, "a number"), 0, 32)
	if err != nil {
		p.fail(err)
	}
	return int(number)
}
