package strategies

import (
	"slices"
	"strings"
	"unicode"
)

// A phrase is a text made ready for comparing.
type phrase struct {
	text string
	// words are in their plain form: singular, without fillers, and one spelling for known equivalents.
	words []string
	// written holds the words before equivalents are joined.
	written []string
	// key is equal for phrases that say the same.
	key string
}

func newPhrase(text string) phrase {
	if text == "" {
		return phrase{}
	}
	written := tokenize(contractions.Replace(text), false)
	words := plainWords(written)
	if len(words) == 0 {
		// A lone symbol, such as + or ×, is all that such an element says.
		words = strings.Fields(strings.Map(dropIconGlyph, text))
	}
	return phrase{text, words, slices.DeleteFunc(slices.Clone(written), func(word string) bool { return fillers[word] }), strings.Join(words, "") + figures(text)}
}

var contractions = strings.NewReplacer("can't", "can not", "can’t", "can not", "cannot", "can not", "n't", " not", "n’t", " not", "'s ", " ", "’s ", " ")

func dropIconGlyph(r rune) rune {
	if unicode.Is(unicode.Co, r) {
		return -1
	}
	return r
}

func plainWords(tokens []string) []string {
	words := make([]string, 0, len(tokens))
	for i := range tokens {
		tokens[i] = singular(tokens[i])
	}
	for i := 0; i < len(tokens); i++ {
		word := tokens[i]
		if i+1 < len(tokens) {
			if plain, ok := equivalents[word+" "+tokens[i+1]]; ok {
				word = plain
				i++
			}
		}
		if plain, ok := equivalents[word]; ok {
			word = plain
		}
		// A last "a" is a name, as in "Plan A".
		if !fillers[word] || word == "a" && i == len(tokens)-1 {
			words = append(words, word)
		}
	}
	if len(words) == 0 {
		return tokens
	}
	return words
}

func singular(word string) string {
	switch {
	case len(word) < 4 || word == "news" || strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us"):
		return word
	case len(word) > 4 && strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	}
	return strings.TrimSuffix(word, "s")
}

// figures lists a text's numbers with their signs, decimal points and currencies, which words lose.
func figures(text string) string {
	if strings.IndexFunc(text, unicode.IsNumber) < 0 {
		return ""
	}
	var list []rune
	runes := []rune(" " + text + " ")
	for i := 1; i < len(runes)-1; i++ {
		before, r, after := runes[i-1], runes[i], runes[i+1]
		switch {
		case unicode.IsNumber(r):
			list = append(list, r)
			if !unicode.IsNumber(after) {
				list = append(list, ' ')
			}
		case r == '%' || unicode.Is(unicode.Sc, r),
			strings.ContainsRune("-−+<>", r) && before == ' ' && (unicode.IsNumber(after) || unicode.Is(unicode.Sc, after)):
			list = append(list, r)
		}
	}
	return string(list)
}

func (p phrase) empty() bool { return len(p.words) == 0 }

// says reports whether both phrases say the same, and something.
func (p phrase) says(q phrase) bool { return !p.empty() && p.key == q.key }

// contains reports whether every word of q is in p.
func (p phrase) contains(q phrase) bool {
	return !q.empty() && shared(q.words, p.words) == len(q.words)
}

func (p phrase) has(vocabulary map[string]bool) bool {
	return slices.ContainsFunc(p.words, func(word string) bool { return vocabulary[word] })
}

// likeness is 1 for phrases that say the same, and at most 0.8 for others.
func (p phrase) likeness(q phrase) float64 {
	if p.says(q) {
		return 1
	}
	// The words as written count too: "Create account" is a known phrase, and "Create free account" is none.
	likeness := max(overlap(p.words, q.words), overlap(p.written, q.written))
	if p.contains(q) || q.contains(p) {
		likeness = (likeness + 1) / 2
		if min(len(p.words), len(q.words))*5 < max(len(p.words), len(q.words)) {
			likeness /= 2
		}
	}
	// Spelling counts only when it is close: unrelated words share letters too.
	if short, long := min(len(p.key), len(q.key)), max(len(p.key), len(q.key)); long <= 60 && 3*short >= 2*long {
		if spelling := editLikeness([]rune(p.key), []rune(q.key)); spelling >= 0.65 {
			likeness = max(likeness, spelling)
		}
	}
	return 0.8 * likeness
}
