package vision

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/healfix/healfix/runtime/ocr/wire"
	"github.com/healfix/healfix/strategies/edits"
)

// A want is a wanted text, or a pattern, ready to be compared with readings.
type want struct {
	words   []string
	pattern *regexp.Regexp
}

func compile(wanted []wire.Wanted) ([]want, error) {
	wants := make([]want, len(wanted))
	for i, w := range wanted {
		if !w.Pattern {
			wants[i].words = words(w.Text)
			continue
		}
		var err error
		if wants[i].pattern, err = regexp.Compile(w.Text); err != nil {
			return nil, fmt.Errorf("ocr_patterns: %w", err)
		}
		wants[i].pattern.Longest()
	}
	return wants, nil
}

var typography = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "−", "-", "…", "...")

// decoration is what a label may carry at either end and still be the same label: arrows, pictographs,
// the star of a required field, a colon, an ellipsis.
var decoration = regexp.MustCompile(`^[\s\p{So}←-⇿«»‹›*•\x{fe0f}]+|([\s\p{So}←-⇿«»‹›*:\x{fe0f}]|\.{2,})+$`)

// words returns a label's words without decoration.
func words(text string) []string {
	return strings.Fields(decoration.ReplaceAllString(typography.Replace(text), ""))
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

func (w want) letters() []rune { return []rune(strings.ToLower(strings.Join(w.words, ""))) }

// is reports whether a reading is the whole wanted label. Case and spacing may differ, but no letter,
// digit or sign: one edit turns many a word into another.
func (w want) is(reading string) bool {
	read := words(reading)
	if w.pattern != nil {
		whole := func(text string) bool { return text != "" && w.pattern.FindString(text) == text }
		return whole(reading) || whole(strings.Join(read, " "))
	}
	if spells(read, w.words) {
		return true
	}
	// Icons are read as stray signs.
	if len(read) > 1 && strayMark(read[0]) {
		read = read[1:]
	}
	if last := len(read) - 1; last > 0 && strayMark(read[last]) {
		read = read[:last]
	}
	return spells(read, w.words)
}

// strayMark reports whether a word is no more than signs that add nothing to a label's meaning.
func strayMark(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Number, unicode.Sc) || strings.ContainsRune("+-?!%#", r)
	})
}

func spells(read, wanted []string) bool {
	rest := strings.Join(read, " ")
	var previous rune
	for _, word := range wanted {
		plainWord := utf8.RuneCountInString(word) > 2 && !strings.ContainsFunc(word, unicode.IsDigit)
		for i, letter := range word {
			var spaced bool
			rest, spaced = strings.CutPrefix(rest, " ")
			if unicode.IsDigit(previous) && unicode.IsDigit(letter) && spaced != (i == 0) {
				return false
			}
			got, size := utf8.DecodeRuneInString(rest)
			if size == 0 || (unicode.ToLower(got) != unicode.ToLower(letter) && (!plainWord || !sameShape(got, letter))) {
				return false
			}
			rest, previous = rest[size:], letter
		}
	}
	return rest == "" && len(wanted) > 0
}

// sameShape reports whether sans-serif fonts draw two characters alike.
func sameShape(a, b rune) bool {
	return strings.ContainsRune("Il|", a) && strings.ContainsRune("Il|", b)
}

// resembles reports whether a reading is close enough to deserve more readings.
func (w want) resembles(reading string) bool {
	if w.is(reading) {
		return true
	}
	letters := w.letters()
	return len(letters) > 0 && edits.Distance([]rune(strings.ToLower(squeeze(reading))), letters) <= (len(letters)+2)/3
}

// startsWith reports whether a reading may be the first line of the wanted label.
func (w want) startsWith(reading string) bool {
	for n := 1; n < len(w.words); n++ {
		if (want{words: w.words[:n]}).is(reading) {
			return true
		}
	}
	return false
}

// couldFill reports whether some phrase of a line is short enough for the wanted text. It saves reading prose.
func (w want) couldFill(l *line) bool {
	// Small monospaced letters are the widest for their height. Icons and decoration take a little more.
	widest := (len(w.letters()) + len(w.words) + 3) * l.box.Dy() * 5 / 4
	return w.pattern != nil || slices.ContainsFunc(l.phrases(), func(phrase *line) bool { return phrase.box.Dx() <= widest })
}
