package mask

import (
	"regexp"
	"strings"
	"unicode"
)

const secret = "‹secret›"

var (
	cardNumber = regexp.MustCompile(`\b\d(?:[ -]?\d){12,18}\b`)
	query      = regexp.MustCompile(`\?[\w.%\[\]-]+=[^\s"'\]]*`)
	knownKey   = regexp.MustCompile(`\b(?:eyJ[\w-]{8,}\.[\w.-]+|(?:[spr]k[_-]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza)[\w-]{12,}|` +
		`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12})`)
	longWord = regexp.MustCompile(`[A-Za-z0-9+]{20,}=*`)
)

// Secrets masks query strings, and whatever looks like a key, a token or a card number.
func Secrets(text string) string {
	if strings.Contains(text, "?") {
		text = query.ReplaceAllString(text, "?"+secret)
	}
	// This runs on every string of a snapshot, and few get past here.
	if longestRun(text) < 13 {
		return text
	}
	text = knownKey.ReplaceAllString(text, secret)
	text = cardNumber.ReplaceAllString(text, secret)
	return longWord.ReplaceAllStringFunc(text, func(word string) string {
		if random(word) {
			return secret
		}
		return word
	})
}

// longestRun measures the longest stretch that a space does not break, a space between digits aside.
func longestRun(text string) (longest int) {
	run := 0
	for i := range len(text) {
		if text[i] == ' ' && (i == 0 || text[i-1] < '0' || text[i-1] > '9') {
			run = 0
		} else {
			run++
			longest = max(longest, run)
		}
	}
	return longest
}

// random tells a token from a long camel-case name by how often its kind of character changes.
func random(word string) bool {
	kind := func(r rune) int {
		switch {
		case unicode.IsDigit(r):
			return 0
		case unicode.IsUpper(r):
			return 1
		}
		return 2
	}
	changes, digitRuns, last := 0, 0, -1
	for _, r := range word {
		if kind(r) != last {
			changes++
			if kind(r) == 0 {
				digitRuns++
			}
		}
		last = kind(r)
	}
	return digitRuns >= 2 || changes*2 > len(word) || word == strings.ToUpper(word)
}
