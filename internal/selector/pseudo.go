package selector

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	// ownPseudos are those that Playwright evaluates itself; the value tells whether browsers know them too.
	ownPseudos = map[string]bool{
		"not": true, "is": true, "where": true, "has": true, "scope": false, "light": false, "visible": false,
		"text": false, "text-is": false, "text-matches": false, "has-text": false, "nth-match": false,
		"above": false, "below": false, "left-of": false, "right-of": false, "near": false,
	}
	edgePseudos  = set("first-child last-child only-child first-of-type last-of-type only-of-type")
	nthPseudos   = set("nth-child nth-last-child nth-of-type nth-last-of-type")
	plainPseudos = set(`active active-view-transition after any-link autofill before buffering checked closed current
		default defined disabled empty enabled first-letter first-line focus focus-visible focus-within fullscreen future
		has-slotted heading host hover in-range indeterminate interest-source interest-target invalid link local-link modal
		muted open optional out-of-range past paused picture-in-picture placeholder-shown playing popover-open read-only
		read-write required root seeking stalled target target-after target-before target-current target-within
		user-invalid user-valid valid visited volume-locked window-inactive xr-overlay`)
	functionPseudos = set("active-view-transition-type dir heading host host-context lang state")

	// jQueryHints name the way out of the mistakes that people bring from other tools.
	jQueryHints = map[string]string{
		"contains": ":has-text()", "first": "First()", "last": "Last()", "eq": "Nth()", "nth": "Nth()",
		"hidden": ":not(:visible)", "selected": ":checked",
	}

	nthFormula = regexp.MustCompile(`(?is)^\s*(odd|even|[+-]?\d+|[+-]?\d*n(\s*[+-]\s*\d+)?)(\s+of\b.+|\s*)$`)
	number     = regexp.MustCompile(`^[+-]?(\d*\.)?\d+`)
)

// pseudo reads a pseudo-class, and reports whether it is one of Playwright's own.
func (p *parser) pseudo() (own bool) {
	start := p.pos
	p.expect(":")
	if p.at(":") {
		p.fail("a pseudo-element cannot be located")
	}
	name := strings.ToLower(p.ident("a pseudo-class").text)
	standard, own := ownPseudos[name]
	p.dialect = p.dialect || (own && !standard)
	// The token goes in now, so that it precedes those of its arguments.
	index := p.emit(Token{Kind: Pseudo, Name: name}, start, p.since(p.pos))
	if edgePseudos[name] || nthPseudos[name] || name == "nth-match" {
		p.tokens[index].Kind = Position
	}
	vendor := strings.HasPrefix(name, "-")
	if p.accept("(") == "" {
		if !plainPseudos[name] && !edgePseudos[name] && !vendor && name != "scope" && name != "visible" {
			p.unknownPseudo(name, "")
		}
		return own
	}
	var args value
	switch {
	case strings.Contains(name, "text") && own:
		p.tokens[index].Kind = Text
		p.tokens[index].Op, args = p.textArguments(name)
	case own && name != "scope" && name != "visible":
		args = p.selectorArguments(name)
	case nthPseudos[name]:
		if args = p.rawArguments(); !nthFormula.MatchString(args.text) {
			p.fail(":%s needs a number or a formula such as 2n+1", name)
		}
	case functionPseudos[name] || vendor:
		args = p.rawArguments()
	default:
		p.unknownPseudo(name, "()")
	}
	p.expect(")")
	t := &p.tokens[index]
	t.End, t.Value, t.ValueStart, t.ValueEnd = p.pos, args.text, args.start, args.end
	return own
}

func (p *parser) unknownPseudo(name, parentheses string) {
	if hint := jQueryHints[name]; hint != "" {
		p.fail("there is no pseudo-class :%s%s; use %s", name, parentheses, hint)
	}
	p.fail("there is no pseudo-class %q", ":"+name+parentheses)
}

func (p *parser) textArguments(name string) (op string, text value) {
	argument := func() value {
		if p.skipBlank(); !p.at(`"'`) {
			p.fail(":%s needs its text in quotes", name)
		}
		defer p.skipBlank()
		return p.quoted()
	}
	text = argument()
	switch name {
	case "text-is":
		return "=", text
	case "text-matches":
		var flags value
		if p.accept(",") != "" {
			flags = argument()
		}
		p.checkPattern(text.text, flags.text)
		return Pattern, text
	}
	return "*=", text
}

// selectorArguments reads a list of selectors. In :nth-match an index ends it, and in :near and its kin a distance may.
func (p *parser) selectorArguments(name string) value {
	start, last := p.pos, ""
	takesNumber := !ownPseudos[name] && name != "light"
	p.within(scope{nested: true, negated: name == "not"}, func() {
		for p.complex(); p.accept(",") != ""; p.complex() {
			p.skipBlank()
			if last = number.FindString(p.rest()); last != "" && takesNumber {
				p.pos += len(last)
				p.skipBlank()
				return
			}
		}
	})
	if index, _ := strconv.ParseFloat(last, 64); name == "nth-match" && index < 1 {
		p.fail(":nth-match needs an index from 1 after its selector")
	}
	return p.since(start)
}

// rawArguments reads up to the closing parenthesis.
func (p *parser) rawArguments() value {
	start := p.pos
	for open := 0; !p.done() && (open > 0 || !p.at(")")); {
		switch p.peek(0) {
		case '"', '\'':
			p.quoted()
			continue
		case '(':
			open++
		case ')':
			open--
		}
		p.skipEscaped()
	}
	return p.since(start)
}
