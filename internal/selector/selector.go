// Package selector reads Playwright's selector dialect, and tells sturdy names from generated ones.
//
// It is copied into users' modules, so it uses the standard library alone. Where browsers or
// Playwright versions disagree about a selector, it is accepted.
package selector

import (
	"fmt"
	"slices"
)

// The limits lie far above real use, and keep hostile input from costing time or stack.
const (
	// MaxLength is the size in bytes of the longest selector that Parse reads.
	MaxLength = 64 << 10
	maxDepth  = 64
)

// Kind is what a Token matches on.
type Kind int

// The kinds of token.
const (
	// Tag is an element name. The wildcard * makes no token.
	Tag Kind = iota + 1
	// ID is #x or id=x. Both [id=x] and @id='x' are attributes; Token.IDs reads them all.
	ID
	// Class is .x; see Token.Classes for the class attribute.
	Class
	// Attribute has a Name, and an Op and a Value unless it only tests presence. XPath's contains and
	// starts-with are "*=" and "^=". The role engine's role and states are role, aria-checked and so on.
	Attribute
	// Text has the Op "=", "!=", "*=", "^=" or Pattern. Its Name is "text", a pseudo-class such as
	// "has-text", or "label", or "name" or "description" in the role engine.
	Text
	// Pseudo is any other condition, such as :checked, :has(...) or visible=true. Its Value holds
	// the arguments as written, and the tokens among them follow it.
	Pseudo
	// Position is :nth-child(2), :last-child, nth=0, or XPath's [2] and [last()], which are named "position".
	Position
)

// Pattern is the Op of a token whose Value is a regular expression.
const Pattern = "/"

// A Token is one atom of a selector.
type Token struct {
	Kind Kind
	// Value is unescaped.
	Name, Op, Value string
	// IgnoreCase is set by an attribute's i flag.
	IgnoreCase bool
	// Start and End are the bytes of the whole atom.
	Start, End int
	// ValueStart and ValueEnd are the bytes of the value as written, inside any quotes.
	ValueStart, ValueEnd int
	// Step indexes Steps. A nested token has the Step and Branch of the step that holds it.
	Step, Branch int
	// Nested is set inside :has, :not, :is and their kin, and on a path within an XPath predicate.
	Nested bool
	// Negated is set inside :not and not().
	Negated bool
	XPath   bool
}

// A Step is a CSS compound, an XPath step, or a whole part in another engine.
type Step struct {
	// Start and End leave out the combinator. In CSS and XPath they leave out the engine's name too.
	Start, End int
	// Part counts the parts between >>, and Branch the comma or | alternatives within one part.
	Part, Branch int
	// Engine is css, xpath, text, role and so on.
	Engine string
	// Combinator leads to this step: " ", ">", "+" or "~" in CSS, "/" or "//" in XPath.
	// Where a branch starts without one, it is "" in the first part and ">>" in later ones.
	Combinator string
}

// A Selector is a parsed selector.
type Selector struct {
	source string
	tokens []Token
	steps  []Step
	// dialect records anything that only Playwright understands.
	dialect bool
}

// String returns the selector as written.
func (s *Selector) String() string { return s.source }

// Tokens returns every atom, in order.
func (s *Selector) Tokens() []Token { return slices.Clone(s.tokens) }

// Steps returns the steps that Token.Step counts.
func (s *Selector) Steps() []Step { return slices.Clone(s.steps) }

// PlainCSS reports whether document.querySelectorAll means the same, shadow DOM aside.
func (s *Selector) PlainCSS() bool { return !s.dialect }

// An Error says why Playwright would reject a selector.
type Error struct {
	Offset int
	Reason string
	// Engine is set when the fault is an engine that is not built in. A suite may have registered it.
	Engine string
}

func (e *Error) Error() string { return e.Reason }

// Parse reads a selector. An error is an *Error, and means that Playwright would reject the
// selector, or that it is past this package's limits.
func Parse(s string) (parsed *Selector, err error) {
	if len(s) > MaxLength {
		return nil, &Error{Reason: fmt.Sprintf("selector is longer than %d bytes", MaxLength)}
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			parsed, err = nil, cause
		default:
			panic(cause)
		}
	}()
	p := &parser{Selector: &Selector{source: s}}
	p.parts()
	return p.Selector, nil
}
