package engine

import (
	"slices"
	"strings"
	"unicode"

	"github.com/healfix/healfix/runtime/mask"
	"github.com/healfix/healfix/strategies"
)

// Typed tells of text that reached a page, as by Keyboard.Type, so that it is never stored.
func (t *Test) Typed(text string) {
	t.typed.Add(text)
	t.family.Add(text)
}

// hide masks typed values and secrets.
func (t *Test) hide(text string) string {
	return mask.Secrets(t.engine.secrets.Hide(t.family.Hide(t.typed.Hide(text))))
}

func plainWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// typedValue returns what the call types.
func (a *attempt) typedValue() (value string) {
	if a.kind.types && len(a.Args) > 0 {
		value, _ = a.Args[0].(string)
	}
	return value
}

// noteTyped masks the call's value from now on. One word that the field or its locator spells out anyway
// gives nothing away, and masking it would blot out the field's own name.
func (a *attempt) noteTyped(field strategies.Element) {
	value := a.typedValue()
	own := strategies.Tokens(strings.Join([]string{a.Chain.String(), field.Label, field.Type, field.Field}, " "))
	if value == "" || plainWord(value) && slices.Contains(own, strings.ToLower(value)) {
		return
	}
	a.Test.Typed(value)
	if field.Type == "password" && len(value) >= 8 {
		a.engine.secrets.Add(value)
	}
}

// errorText is the start of an error, up to where Playwright quotes a value or begins its call log.
func (a *attempt) errorText(err error) string {
	if err == nil {
		return ""
	}
	text := err.Error()
	if end := strings.IndexAny(text, "\n'\"`"); end >= 0 {
		text = text[:end]
	}
	return a.Test.hide(strings.TrimSpace(text))
}
