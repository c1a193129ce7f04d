package prune

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A form is a text in which anyText stands for a part that is only known at run time.
type form string

const anyText form = "\x00"

// maxForms bounds the combinations of a concatenation.
const maxForms = 4096

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

func (f form) fits(text string) bool {
	part, rest, open := strings.Cut(string(f), string(anyText))
	text, ok := strings.CutPrefix(text, part)
	if !open {
		return ok && text == ""
	}
	for ok {
		if part, rest, open = strings.Cut(rest, string(anyText)); !open {
			return strings.HasSuffix(text, part)
		}
		_, text, ok = strings.Cut(text, part)
	}
	return false
}

func (f form) hasLetter() bool { return strings.ContainsFunc(string(f), unicode.IsLetter) }

// formatted returns what fmt.Sprintf may make of a format.
func (f form) formatted() form {
	if strings.Contains(string(f), string(anyText)) {
		return anyText // the unknown part may hold half a verb
	}
	return form(formatVerb.ReplaceAllLiteralString(string(f), string(anyText)))
}

func concatenate(lefts, rights []form) []form {
	if len(lefts)*len(rights) > maxForms {
		return []form{anyText}
	}
	var joined []form
	for _, left := range lefts {
		for _, right := range rights {
			joined = append(joined, left+right)
		}
	}
	return distinct(joined)
}

func distinct(forms []form) []form {
	slices.Sort(forms)
	return slices.Compact(forms)
}
