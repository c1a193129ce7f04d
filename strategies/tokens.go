package strategies

import (
	"slices"
	"strings"
	"unicode"

	"github.com/healfix/healfix/strategies/edits"
)

// Tokens returns the lower-case words of an id, class or phrase. Words end at punctuation, at a
// camel-case hump and between letters and digits. Each Han or hiragana character is a word.
func Tokens(s string) []string { return tokenize(s, true) }

func tokenize(s string, humps bool) []string {
	var tokens []string
	runes := []rune(s)
	var end int
	for start := 0; start < len(runes); start = end {
		end = start + 1
		if first := runes[start]; !unicode.IsLetter(first) && !unicode.IsNumber(first) {
			continue
		}
		for end < len(runes) && continuesWord(runes, end, humps) {
			end++
		}
		tokens = append(tokens, strings.ToLower(string(runes[start:end])))
	}
	return tokens
}

func continuesWord(runes []rune, i int, humps bool) bool {
	previous, r := runes[i-1], runes[i]
	switch {
	case unicode.IsNumber(previous) || unicode.IsNumber(r):
		return unicode.IsNumber(previous) && unicode.IsNumber(r)
	case !unicode.IsLetter(r):
		return unicode.IsMark(r)
	case standsAlone(previous) || standsAlone(r):
		return false
	case humps && unicode.IsUpper(r):
		return !unicode.IsLower(previous) && (i+1 == len(runes) || !unicode.IsLower(runes[i+1]))
	}
	return true
}

func standsAlone(r rune) bool {
	return r >= 0x2e80 && unicode.In(r, unicode.Han, unicode.Hiragana)
}

func isNumber(token string) bool {
	return strings.IndexFunc(token, unicode.IsNumber) == 0
}

// without returns the words of a that b lacks.
func without(a, b []string) []string {
	var rest []string
	for _, word := range a {
		if !slices.Contains(b, word) {
			rest = append(rest, word)
		}
	}
	return rest
}

// overlap is the share of the words of both lists that the other has too.
func overlap(a, b []string) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return float64(shared(a, b)+shared(b, a)) / float64(len(a)+len(b))
}

// shared counts the words of a that b has.
func shared(a, b []string) (count int) {
	for _, word := range a {
		if slices.Contains(b, word) {
			count++
		}
	}
	return count
}

// editLikeness is 1 less the edit distance over the longer length.
func editLikeness[T comparable](a, b []T) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return 1 - float64(edits.Distance(a, b))/float64(max(len(a), len(b)))
}
