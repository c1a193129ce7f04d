// Package locator models a playwright-go locator as the chain of calls that built it.
package locator

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Chain is a locator, from the page or frame down.
type Chain []Link

// A Link is one call in a chain, such as Locator, GetByRole, Filter or Nth.
type Link struct {
	// Method is playwright-go's name. The selector of page.Click and its kin is a "Locator" link.
	Method string `json:"method"`
	// Arg is the positional argument; nil for First, Filter and the like.
	Arg *Value `json:"arg,omitempty"`
	// Options holds the option fields that are set, by Go field name.
	Options map[string]Value `json:"options,omitempty"`
	// Inline marks the selector of a selector method, where only a string fits.
	Inline bool `json:"inline,omitempty"`
	// Stack tells where the link was made, innermost call first.
	Stack Stack `json:"stack,omitempty"`
}

// Select returns the link Locator(selector).
func Select(selector string) Link { return Call("Locator", selector) }

// Call returns a link with one string argument.
func Call(method, arg string) Link {
	value := Text(arg)
	return Link{Method: method, Arg: &value}
}

// With returns a copy of the link with one more option.
func (l Link) With(option string, value Value) Link {
	options := map[string]Value{}
	maps.Copy(options, l.Options)
	options[option] = value
	l.Options = options
	return l
}

// Selector returns the selector string of a Locator or FrameLocator link.
func (l Link) Selector() (selector string, ok bool) {
	if (l.Method != "Locator" && l.Method != "FrameLocator") || l.Arg == nil || l.Arg.Kind != KindText {
		return "", false
	}
	return l.Arg.Text, true
}

// String is the link in a short Go-like form, such as GetByRole("button", Name: "Save").
func (l Link) String() string {
	var args []string
	if l.Arg != nil {
		args = append(args, l.Arg.String())
	}
	for _, name := range slices.Sorted(maps.Keys(l.Options)) {
		args = append(args, name+": "+l.Options[name].String())
	}
	return l.Method + "(" + strings.Join(args, ", ") + ")"
}

// String is the chain's key in the sidecar and its name in messages. It holds no source position.
func (c Chain) String() string {
	links := make([]string, len(c))
	for i, link := range c {
		links[i] = link.String()
	}
	return strings.Join(links, ".")
}

// Then returns a new chain with the links added; c stays as it is.
func (c Chain) Then(links ...Link) Chain { return slices.Concat(c, links) }

// MapText returns a deep copy with every string and pattern passed through change.
func (c Chain) MapText(change func(string) string) Chain {
	mapped := slices.Clone(c)
	for i, link := range c {
		if link.Arg != nil {
			arg := link.Arg.mapText(change)
			mapped[i].Arg = &arg
		}
		mapped[i].Options = maps.Clone(link.Options)
		for name, value := range link.Options {
			mapped[i].Options[name] = value.mapText(change)
		}
	}
	return mapped
}

// A Fix replaces the links [From, To) of a chain. The links outside that range stay as they are.
type Fix struct {
	From  int   `json:"from"`
	To    int   `json:"to"`
	Links Chain `json:"links"`
}

// Fits reports whether the fix's range lies within the chain; one read from a file may not.
func (f Fix) Fits(c Chain) bool { return 0 <= f.From && f.From < f.To && f.To <= len(c) }

// Apply returns the fixed chain.
func (f Fix) Apply(c Chain) Chain { return slices.Concat(c[:f.From], f.Links, c[f.To:]) }

// Kind tells which field of a Value counts.
type Kind string

// The kinds of argument that locators take.
const (
	KindText    Kind = "text"
	KindPattern Kind = "pattern" // a *regexp.Regexp, its source in Text
	KindNumber  Kind = "number"
	KindFlag    Kind = "flag"
	KindChain   Kind = "chain"
)

// A Value is an argument or an option of a link.
type Value struct {
	Kind   Kind   `json:"kind"`
	Text   string `json:"text,omitempty"`
	Number int    `json:"number,omitempty"`
	Flag   bool   `json:"flag,omitempty"`
	Chain  Chain  `json:"chain,omitempty"`
}

// Text returns a string value.
func Text(text string) Value { return Value{Kind: KindText, Text: text} }

// Flag returns a boolean value.
func Flag(flag bool) Value { return Value{Kind: KindFlag, Flag: flag} }

// Number returns an integer value.
func Number(number int) Value { return Value{Kind: KindNumber, Number: number} }

// Nested returns a locator as a value, as And, Or and Has take it.
func Nested(chain Chain) Value { return Value{Kind: KindChain, Chain: chain} }

func (v Value) String() string {
	switch v.Kind {
	case KindPattern:
		return "regexp(" + Quote(v.Text) + ")"
	case KindNumber:
		return strconv.Itoa(v.Number)
	case KindFlag:
		return strconv.FormatBool(v.Flag)
	case KindChain:
		return v.Chain.String()
	default:
		return Quote(v.Text)
	}
}

func (v Value) mapText(change func(string) string) Value {
	if v.Text != "" {
		v.Text = change(v.Text)
	}
	v.Chain = v.Chain.MapText(change)
	return v
}

// Quote writes text as a Go literal, raw where that saves escapes.
func Quote(text string) string {
	if strings.ContainsAny(text, `"\`) && strconv.CanBackquote(text) && !strings.ContainsFunc(text, unprintable) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

func unprintable(r rune) bool { return !strconv.IsPrint(r) }
