package respell

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/selector"
	"github.com/healfix/healfix/strategies"
)

// A Node is an element with its attributes. A recorded one has none beyond its facts.
type Node struct {
	strategies.Element
	Attributes map[string]string
}

// attribute returns a value, and whether there is any telling.
func (n Node) attribute(name string) (value string, present, known bool) {
	facts := map[string]string{
		testID: n.TestID, "role": n.Role, "id": n.ID, "class": strings.Join(n.Classes, " "), "name": n.Field, "type": n.Type,
		"placeholder": n.Placeholder, "alt": n.Alt, "title": n.Title,
	}
	maps.Copy(facts, n.Data)
	if value, present = n.Attributes[name]; present {
		return value, true, true
	}
	if value, known = facts[name]; known && (n.Attributes == nil || name == testID || name == "role") {
		return value, value != "", true
	}
	return "", false, n.Attributes != nil
}

// meets reports whether the element passes a tag, id, class or attribute condition.
// What facts cannot settle passes, and is left to the live page.
func (n Node) meets(c condition) bool {
	if c.Negated || c.Nested {
		return true
	}
	name, op := c.Name, c.Op
	switch c.Kind {
	case selector.Tag:
		return strings.EqualFold(n.Tag, c.Value)
	case selector.ID:
		name, op = "id", "="
	case selector.Class:
		name, op = "class", "~="
	case selector.Attribute:
	default:
		return true
	}
	value, present, known := n.attribute(name)
	return !known || present && compare(value, op, c.Value, c.IgnoreCase)
}

func (n Node) meetsAll(s step) bool { return !s.has(func(c condition) bool { return !n.meets(c) }) }

func compare(value, op, wanted string, ignoreCase bool) bool {
	if ignoreCase && op != selector.Pattern {
		value, wanted = strings.ToLower(value), strings.ToLower(wanted)
	}
	switch op {
	case "=":
		return value == wanted
	case "~=":
		return slices.Contains(strings.Fields(value), wanted)
	case "*=":
		return strings.Contains(value, wanted)
	case "^=", "|=":
		return strings.HasPrefix(value, wanted)
	case "$=":
		return strings.HasSuffix(value, wanted)
	case selector.Pattern:
		if ignoreCase {
			wanted = "(?i)" + wanted
		}
		pattern, err := regexp.Compile(wanted)
		return err != nil || pattern.MatchString(value)
	}
	return true
}

// wording returns the text that a worded condition is compared with.
func (n Node) wording(c condition) string {
	switch {
	case c.Kind == selector.Attribute:
		value, _, _ := n.attribute(c.Name)
		return value
	case c.Name == "name", c.Name == "label" && n.Label == "":
		return n.Name
	case c.Name == "label":
		return n.Label
	}
	return n.Text
}

var controlRoles = []string{
	"button", "link", "checkbox", "radio", "switch", "tab", "menuitem", "menuitemcheckbox", "menuitemradio",
	"textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton",
}

// Control reports whether an element's text is its name rather than content.
func Control(el strategies.Element) bool {
	return slices.Contains(controlRoles, el.Role) || slices.Contains([]string{"a", "button", "input", "select", "textarea", "summary", "label"}, el.Tag)
}

func sharedWords(a, b string) (count int) {
	words := strategies.Tokens(b)
	for _, word := range strategies.Tokens(a) {
		if slices.Contains(words, word) {
			count++
		}
	}
	return count
}
