package selector

import (
	"regexp"
	"slices"
	"strings"
)

var (
	xpathAxes = set(`ancestor ancestor-or-self attribute child descendant descendant-or-self following
		following-sibling namespace parent preceding preceding-sibling self`)
	xpathNodeTypes = set("text node comment processing-instruction")
	// xpathFunctions holds the fewest and most arguments of each function of XPath 1.0, which is all that browsers have.
	xpathFunctions = map[string][2]int{
		"last": {0, 0}, "position": {0, 0}, "count": {1, 1}, "id": {1, 1}, "local-name": {0, 1}, "namespace-uri": {0, 1},
		"name": {0, 1}, "string": {0, 1}, "concat": {2, MaxLength}, "starts-with": {2, 2}, "contains": {2, 2},
		"substring-before": {2, 2}, "substring-after": {2, 2}, "substring": {2, 3}, "string-length": {0, 1},
		"normalize-space": {0, 1}, "translate": {3, 3}, "boolean": {1, 1}, "not": {1, 1}, "true": {0, 0}, "false": {0, 0},
		"lang": {1, 1}, "number": {0, 1}, "sum": {1, 1}, "floor": {1, 1}, "ceiling": {1, 1}, "round": {1, 1},
	}
	xpathNumber = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)`)
)

// An operand is what an XPath expression stands for, as far as tokens care.
type operand struct {
	// subject is Attribute or Text for the node's own attribute or text, Position for a number, or 0.
	subject Kind
	name    string
	// literal is set for a string.
	literal *value
	nodes   bool
	// other is set where the subject belongs to another node than the one under test.
	other bool
	start int
}

func (p *parser) xpath() {
	first := len(p.tokens)
	result := p.xpathUnion(false)
	if !p.done() {
		p.unexpected("the end")
	}
	if !result.nodes {
		p.fail("the XPath expression selects no elements")
	}
	slices.SortStableFunc(p.tokens[first:], func(a, b Token) int { return a.Start - b.Start })
	for i := first; i < len(p.tokens); i++ {
		p.tokens[i].XPath = true
	}
}

// xpathCondition reads comparisons joined by and and or.
func (p *parser) xpathCondition() operand {
	result := p.xpathComparison()
	for p.acceptWord("and", "or") {
		p.emitPresence(result)
		p.emitPresence(p.xpathComparison())
		result = operand{}
	}
	return result
}

func (p *parser) xpathComparison() operand {
	left := p.xpathArithmetic()
	for {
		op := p.accept("=", "!=", "<=", ">=", "<", ">")
		if op == "" {
			return left
		}
		p.emitComparison(left.start, op, left, p.xpathArithmetic())
		left = operand{start: left.start}
	}
}

func (p *parser) xpathArithmetic() operand {
	signed := func() operand {
		p.while(func(c byte) bool { return isSpace(c) || c == '-' })
		return p.xpathUnion(true)
	}
	result := signed()
	for p.accept("+", "-", "*") != "" || p.acceptWord("div", "mod") {
		signed()
		result = operand{subject: Position, name: result.name, start: result.start}
	}
	return result
}

// xpathUnion reads paths joined by |. Inside a predicate they are conditions, and make no steps.
func (p *parser) xpathUnion(inside bool) operand {
	result := p.xpathPath(inside)
	for p.skipSpace(); p.accept("|") != ""; p.skipSpace() {
		if !inside {
			p.branch++
		}
		result = operand{nodes: p.xpathPath(inside).nodes, start: result.start}
	}
	return result
}

func (p *parser) xpathPath(inside bool) operand {
	p.skipSpace()
	start := p.pos
	result, primary := p.xpathPrimary(inside)
	result.start = start
	p.skipSpace()
	slash := p.accept("//", "/")
	if primary && slash == "" {
		return result
	}
	if p.skipSpace(); !primary && slash == "/" && (p.done() || p.at("|)]")) {
		return operand{nodes: true, start: start}
	}
	p.within(scope{nested: inside}, func() {
		for {
			p.step("xpath", slash, func() { result = p.xpathStep() })
			result.other = result.other || slash != ""
			p.skipSpace()
			if slash = p.accept("//", "/"); slash == "" {
				return
			}
			p.skipSpace()
		}
	})
	result.nodes, result.start = true, start
	return result
}

// xpathPrimary reads a string, number, call or group, if one comes next.
func (p *parser) xpathPrimary(inside bool) (result operand, ok bool) {
	start := p.pos
	if quote := p.accept(`"`, "'"); quote != "" {
		p.while(func(c byte) bool { return c != quote[0] })
		literal := p.since(start + 1)
		p.expect(quote)
		return operand{literal: &literal}, true
	}
	if digits := xpathNumber.FindString(p.rest()); digits != "" {
		p.pos += len(digits)
		return operand{subject: Position}, true
	}
	name := p.xpathName()
	if p.skipSpace(); xpathNodeTypes[name] || p.accept("(") == "" {
		p.pos = start
		return operand{}, false
	}
	steps := len(p.steps)
	p.within(scope{negated: name == "not"}, func() {
		switch {
		case name != "" && !inside:
			// id("x") is the one call that can start a path.
			p.pos, steps = start, -1
			p.step("xpath", "", func() {
				p.while(func(c byte) bool { return c != '(' })
				p.expect("(")
				result = p.xpathCall(name, start)
				p.xpathPredicates()
			})
		case name != "":
			result = p.xpathCall(name, start)
		case inside:
			result = p.xpathCondition()
			p.expect(")")
		default:
			result = p.xpathUnion(false)
			p.expect(")")
		}
	})
	if !inside && steps == len(p.steps) {
		p.fail("the XPath group selects no elements")
	}
	p.xpathPredicates()
	return result, true
}

// xpathCall reads a call from its first argument on.
func (p *parser) xpathCall(name string, start int) operand {
	arity, known := xpathFunctions[name]
	if !known {
		p.fail("browsers have XPath 1.0, which has no function %s()", name)
	}
	var args []operand
	if p.skipSpace(); !p.at(")") {
		for more := true; more; more = p.accept(",") != "" {
			args = append(args, p.xpathCondition())
		}
	}
	p.expect(")")
	if len(args) < arity[0] || len(args) > arity[1] {
		p.fail("%s() cannot take %d arguments", name, len(args))
	}
	switch name {
	case "last", "position":
		return operand{subject: Position, name: "position"}
	case "contains":
		p.emitComparison(start, "*=", args[0], args[1])
	case "starts-with":
		p.emitComparison(start, "^=", args[0], args[1])
	case "not", "boolean":
		p.emitPresence(args[0])
	case "id":
		if args[0].literal != nil {
			p.emit(Token{Kind: ID}, start, *args[0].literal)
		}
		return operand{nodes: true}
	case "normalize-space", "string", "translate", "concat":
		// These only tidy their subject, as in concat(' ', @class, ' ').
		for _, arg := range args {
			if arg.literal == nil {
				return operand{subject: arg.subject, name: arg.name, other: arg.other}
			}
		}
		if len(args) == 0 {
			return operand{subject: Text, name: "text"}
		}
	}
	return operand{}
}

func (p *parser) xpathStep() (result operand) {
	start := p.pos
	switch p.accept("..", ".") {
	case "..":
		p.emit(Token{Kind: Pseudo, Name: "parent"}, start, p.since(p.pos))
		return operand{}
	case ".":
		return operand{subject: Text, name: "text"}
	}
	attribute := p.xpathAxis() == "attribute"
	p.skipSpace()
	start = p.pos
	name := p.accept("*")
	if name == "" {
		name = p.xpathName()
	}
	switch {
	case name == "":
		p.unexpected("an XPath step")
	case xpathNodeTypes[name] && p.acceptAfterSpace("("):
		p.rawArguments()
		p.expect(")")
		result = operand{subject: Text, name: "text"}
	case attribute:
		result = operand{subject: Attribute, name: name}
	case name != "*":
		p.emit(Token{Kind: Tag}, start, p.since(start))
		result = operand{subject: Text, name: "text", other: true}
	}
	p.xpathPredicates()
	return result
}

// xpathAxis reads a step's axis, if it has one. An axis that leaves the subtree is a Pseudo token.
func (p *parser) xpathAxis() string {
	if p.accept("@") != "" {
		return "attribute"
	}
	start := p.pos
	axis := p.xpathName()
	if !p.acceptAfterSpace("::") {
		p.pos = start
		return ""
	}
	if !xpathAxes[axis] {
		p.fail("XPath has no axis %q", axis)
	}
	if axis != "attribute" && axis != "child" && axis != "self" && !strings.HasPrefix(axis, "descendant") {
		p.emit(Token{Kind: Pseudo, Name: axis}, start, p.since(p.pos))
	}
	return axis
}

func (p *parser) xpathPredicates() {
	for p.acceptAfterSpace("[") {
		p.within(scope{}, func() {
			result := p.xpathCondition()
			if result.subject == Position {
				p.emit(Token{Kind: Position, Name: "position"}, result.start, p.since(result.start))
			}
			p.emitPresence(result)
		})
		p.expect("]")
	}
}

// emitPresence makes the token for an attribute that stands alone as a condition.
func (p *parser) emitPresence(o operand) {
	if o.subject == Attribute {
		p.emitXPath(o, "", o.start, nil)
	}
}

func (p *parser) emitComparison(start int, op string, left, right operand) {
	if left.literal != nil && (op == "=" || op == "!=") {
		left, right = right, left
	}
	switch {
	case left.subject == Position && left.name != "":
		index := p.since(right.start)
		p.emitXPath(left, op, start, &index)
	case left.subject != Attribute && left.subject != Text:
	case right.literal != nil:
		p.emitXPath(left, op, start, right.literal)
	case right.subject == Position && right.name == "":
		digits := p.since(right.start)
		p.emitXPath(left, op, start, &digits)
	}
}

// emitXPath is emit without the spaces that were passed in looking for an operator.
func (p *parser) emitXPath(o operand, op string, start int, v *value) {
	t := Token{Kind: o.subject, Name: o.name, Op: op}
	here := p.pos
	p.pos = start + len(strings.TrimRight(p.source[start:here], " \t\r\n\f"))
	if v == nil {
		// The operator after a lone attribute may have been read too.
		p.pos = min(p.pos, start+strings.Index(p.source[start:here], t.Name)+len(t.Name))
		v = &value{"", p.pos, p.pos}
	} else if v.end > p.pos {
		v = &value{p.source[v.start:p.pos], v.start, p.pos}
	}
	p.within(scope{nested: o.other}, func() { p.emit(t, start, *v) })
	p.pos = here
}

func (p *parser) xpathName() string {
	if !isNameStart(p.peek(0)) {
		return ""
	}
	return p.while(func(c byte) bool { return isNameByte(c) || c == '.' })
}

func (p *parser) acceptAfterSpace(text string) bool {
	start := p.pos
	if p.skipSpace(); p.accept(text) == "" {
		p.pos = start
	}
	return p.pos > start
}

func (p *parser) acceptWord(words ...string) bool {
	start := p.pos
	if !slices.Contains(words, p.xpathName()) {
		p.pos = start
	}
	return p.pos > start
}
