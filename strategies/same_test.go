package strategies_test

import (
	"slices"
	"testing"

	"github.com/healfix/healfix/strategies"
)

func TestSame(t *testing.T) {
	recorded := strategies.Element{Tag: "button", ID: ":r1:", Text: "Reply (2)", Record: "Ann | 10:15", Heading: "Inbox (3)"}
	for name, c := range map[string]struct {
		change func(*strategies.Element)
		want   bool
	}{
		"style and place": {func(e *strategies.Element) { e.Classes, e.Box.X = []string{"wide"}, 9 }, true},
		"generated id":    {func(e *strategies.Element) { e.ID = ":r7:" }, true},
		"counts and time": {func(e *strategies.Element) { e.Text, e.Record, e.Heading = "Reply (5)", "Ann | 11:40", "Inbox (4)" }, true},
		"record":          {func(e *strategies.Element) { e.Record = "Bob | 10:15" }, false},
		"words":           {func(e *strategies.Element) { e.Text = "Forward (2)" }, false},
		"heading":         {func(e *strategies.Element) { e.Heading = "Spam (3)" }, false},
		"id":              {func(e *strategies.Element) { e.ID = "reply" }, false},
	} {
		live := recorded
		c.change(&live)
		if got := strategies.Same(recorded, live); got != c.want {
			t.Errorf("%s: Same = %v", name, got)
		}
	}
}

func TestSamePage(t *testing.T) {
	page := func(path, heading string, controls ...string) strategies.Page {
		return strategies.Page{Path: path, Headings: []string{heading}, Controls: controls, Password: slices.Contains(controls, "password")}
	}
	recorded := page("/orders/*", "Order 17", "note", "refund")
	for name, c := range map[string]struct {
		now  strategies.Page
		want bool
	}{
		"reworded heading": {page("/orders/*", "Your purchase", "note", "refund"), true},
		"new prefix":       {page("/shop/orders/*", "Order 17", "note", "refund"), true},
		"another order":    {page("/orders/*", "Order 18", "note", "refund"), false},
		"another address":  {page("/invoices", "Invoices", "note", "refund"), false},
		"sign-in":          {page("/orders/*", "Hello", "email", "password"), false},
		"error":            {page("/orders/*", "Page not found"), false},
	} {
		if got := strategies.SamePage(recorded, c.now); got != c.want {
			t.Errorf("%s: SamePage = %v", name, got)
		}
	}
}

func TestTokens(t *testing.T) {
	for text, want := range map[string][]string{
		"saveXMLFile2": {"save", "xml", "file", "2"},
		"btn--größe_X": {"btn", "größe", "x"},
		"保存 ボタン":       {"保", "存", "ボタン"},
		" - ":          nil,
	} {
		if got := strategies.Tokens(text); !slices.Equal(got, want) {
			t.Errorf("Tokens(%q) = %q, want %q", text, got, want)
		}
	}
}
