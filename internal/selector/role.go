package selector

import (
	"strconv"
	"strings"
)

// stateRoles lists the roles that take each state; nil means all.
var stateRoles = map[string]map[string]bool{
	"checked":  set("checkbox menuitemcheckbox option radio switch menuitemradio treeitem"),
	"pressed":  set("button"),
	"selected": set("gridcell option row tab rowheader columnheader treeitem"),
	"expanded": set(`application button checkbox combobox gridcell link listbox menuitem row rowheader tab treeitem
		columnheader menuitemcheckbox menuitemradio switch`),
	"level":          set("heading listitem row treeitem"),
	"disabled":       nil,
	"include-hidden": nil,
}

// role reads the body of role=button[name="Save"][pressed].
func (p *parser) role() {
	p.skipSpace()
	start := p.pos
	role := strings.ToLower(p.while(isNameByte))
	if role == "" {
		p.unexpected("a role")
	}
	p.emit(Token{Kind: Attribute, Name: "role", Op: "="}, start, p.since(start))
	for p.skipSpace(); !p.done(); p.skipSpace() {
		start = p.pos
		t, v := p.property()
		if t.Name == "name" || t.Name == "description" {
			if t.Op == "" {
				p.fail("[%s] needs a value", t.Name)
			}
			t.Kind = Text
		} else {
			p.checkState(role, t, v)
			if t.Name != "include-hidden" {
				t.Name = "aria-" + t.Name
			}
		}
		p.emit(t, start, v)
	}
}

func (p *parser) checkState(role string, t Token, v value) {
	roles, known := stateRoles[t.Name]
	if !known {
		p.fail("the role engine has no attribute %q", t.Name)
	}
	if roles != nil && !roles[role] {
		p.fail("the role %s has no attribute %q", role, t.Name)
	}
	quoted := p.source[v.end] == '"' || p.source[v.end] == '\''
	valid := t.Op == "" || (!quoted && (v.text == "true" || v.text == "false"))
	switch t.Name {
	case "level":
		_, err := strconv.ParseFloat(v.text, 64)
		valid = err == nil
	case "checked", "pressed":
		valid = valid || v.text == "mixed"
	}
	if !valid || (t.Op != "" && t.Op != "=") {
		p.fail("[%s] cannot be compared with %q", t.Name, v.text)
	}
}

// property reads a bracketed condition of the role, attr and testid engines, whose rules are looser than CSS's.
func (p *parser) property() (Token, value) {
	p.expect("[")
	p.skipSpace()
	t := Token{Kind: Attribute, Name: p.propertyValue().text}
	if t.Name == "" {
		p.unexpected("an attribute name")
	}
	p.skipSpace()
	v := p.since(p.pos)
	if t.Op = p.accept(attributeOps...); t.Op != "" {
		p.skipSpace()
		if t.Op == "=" && p.at("/") {
			t.Op, v = Pattern, p.pattern()
		} else {
			v = p.propertyValue()
			p.skipSpace()
			t.IgnoreCase = strings.EqualFold(p.accept("i", "I", "s", "S"), "i")
		}
		p.skipSpace()
	}
	p.expect("]")
	return t, v
}

func (p *parser) propertyValue() value {
	start := p.pos
	quote := p.accept(`"`, "'")
	if quote == "" {
		p.while(func(c byte) bool { return isNameByte(c) || c == '+' || c == '.' })
		return p.since(start)
	}
	for !p.done() && !p.at(quote) {
		p.skipEscaped()
	}
	v := p.since(start + 1)
	v.text = dropBackslashes(v.text)
	p.expect(quote)
	return v
}

// pattern reads /source/flags.
func (p *parser) pattern() value {
	p.expect("/")
	start := p.pos
	for inClass := false; !p.done() && (inClass || !p.at("/")); p.skipEscaped() {
		inClass = p.at("[") || (inClass && !p.at("]"))
	}
	v := p.since(start)
	p.expect("/")
	p.checkPattern(v.text, p.while(isLetter))
	return v
}

// skipEscaped passes one byte, or two if the first is a backslash.
func (p *parser) skipEscaped() {
	if p.at(`\`) && p.pos+1 < p.end {
		p.pos++
	}
	p.pos++
}
