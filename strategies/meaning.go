package strategies

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// changedMeaning says how a new wording differs from the old in more than style, or returns nothing.
func changedMeaning(old, now phrase) string {
	if old.empty() || now.empty() || old.says(now) {
		return ""
	}
	how := contradiction(old, now)
	switch {
	case how != "":
	case old.has(graveWords) != now.has(graveWords) || slices.Contains(old.words, "all") != slices.Contains(now.words, "all"):
		how = "does something else than"
	case changedNumber(old, now):
		how = "has another number than"
	case changedName(old, now):
		how = "names something else than"
	default:
		return ""
	}
	return fmt.Sprintf("%q %s %q", now.text, how, old.text)
}

// contradiction says how one phrase denies the other, or returns nothing.
func contradiction(old, now phrase) string {
	switch {
	case opposed(old.words, now.words) || opposed(Tokens(old.text), Tokens(now.text)) && overlap(old.words, now.words) == 0:
		return "is the opposite of"
	case old.has(negations) != now.has(negations):
		return "negates"
	case old.has(failures) != now.has(failures):
		return "tells another outcome than"
	}
	return ""
}

// opposed reports whether a word that went and a word that came exclude each other.
func opposed(old, now []string) bool {
	came := without(now, old)
	for _, a := range without(old, now) {
		for _, b := range came {
			if exclusive(a, b) {
				return true
			}
		}
	}
	return false
}

func exclusive(a, b string) bool {
	for _, x := range senses[a] {
		if slices.ContainsFunc(senses[b], func(y sense) bool { return x.set == y.set && x.member != y.member }) {
			return true
		}
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	prefix, ok := strings.CutSuffix(b, a)
	return ok && len(a) >= 3 && slices.Contains(negatingPrefixes, prefix)
}

// changedNumber reports whether both phrases hold numbers, and other ones.
func changedNumber(old, now phrase) bool {
	a, b := figures(old.text), figures(now.text)
	return a != "" && b != "" && a != b
}

// changedName reports whether a proper name, a quotation or an address gave way to another
// in a phrase that otherwise stayed: "Delete Ann" and "Delete Bob".
func changedName(old, now phrase) bool {
	a, b := strings.Fields(old.text), strings.Fields(now.text)
	if shared(old.words, now.words) == 0 {
		return false
	}
	return hasOwnName(a, now) && hasOwnName(b, old)
}

// hasOwnName reports whether the words hold a name that the other phrase lacks.
func hasOwnName(words []string, other phrase) bool {
	for i, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		// The first word has a capital anyway, as have German nouns and all words in title case.
		name := i > 0 && unicode.IsUpper(first) && !nounMarkers[strings.ToLower(words[i-1])] && !newPhrase(word).has(commonWords) || strings.ContainsRune(`"'“‘„«「`, first) ||
			strings.ContainsAny(strings.TrimRight(word, "."), "@._") || strings.HasSuffix(word, "'s") || strings.HasSuffix(word, "’s")
		if own := newPhrase(word); name && !own.has(fillers) && len(without(own.words, other.words)) > 0 {
			return true
		}
	}
	return false
}

// Opposite reports whether one id or class says the reverse of another, as sort-desc does of sort-asc.
func Opposite(a, b string) bool {
	x, y := Tokens(a), Tokens(b)
	return shared(x, y) > 0 && (opposed(x, y) || phrase{words: x}.has(negations) != phrase{words: y}.has(negations))
}
