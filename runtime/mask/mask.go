// Package mask keeps typed values and secrets out of everything that healfix stores or prints.
package mask

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/healfix/healfix/internal/locator"
)

// Unnumbered stands for a value that another test typed.
const Unnumbered = "‹typed›"

// maxValues keeps memory and time flat in a test that types without end; the oldest values go first.
const maxValues = 500

// Values holds typed values. The zero value is ready, and safe for concurrent use.
type Values struct {
	// Numbered gives each value its own mask, in the order typed. Two rows made from typed text then stay
	// distinct, and read the same in every run even if the text is random.
	Numbered bool

	mu     sync.RWMutex
	count  int
	values []value // oldest first
}

type value struct {
	folded, mask string
	// number matches a long number however it is grouped.
	number *regexp.Regexp
}

var groupedNumber = regexp.MustCompile(`^\+?(?:[ ().-]*\d){6,40}$`)

func numberPattern(typed string) *regexp.Regexp {
	if !groupedNumber.MatchString(typed) {
		return nil
	}
	digits := slices.DeleteFunc(strings.Split(typed, ""), func(c string) bool { return c < "0" || c > "9" })
	return regexp.MustCompile(strings.Join(digits, `[ (),.-]{0,2}`))
}

// Add notes a typed value, also in the forms that pages echo it in.
func (v *Values) Add(typed string) {
	folded := fold(strings.Join(strings.Fields(typed), " "))
	v.mu.Lock()
	defer v.mu.Unlock()
	if folded == "" || slices.ContainsFunc(v.values, func(known value) bool { return known.folded == folded }) {
		return
	}
	v.count++
	mask := Unnumbered
	if v.Numbered {
		mask = fmt.Sprintf("‹typed %d›", v.count)
	}
	forms := []string{folded, fold(url.PathEscape(folded)), fold(url.QueryEscape(folded)), strings.ReplaceAll(folded, " ", "-")}
	for line := range strings.Lines(typed) {
		forms = append(forms, fold(strings.Join(strings.Fields(line), " ")))
	}
	slices.Sort(forms)
	for _, form := range slices.Compact(forms) {
		if form != "" {
			v.values = append(v.values, value{form, mask, numberPattern(form)})
		}
	}
	v.values = v.values[max(0, len(v.values)-maxValues):]
}

// Inherit starts from another set's values, as a subtest does from its parent's.
func (v *Values) Inherit(parent *Values) {
	parent.mu.RLock()
	defer parent.mu.RUnlock()
	v.mu.Lock()
	defer v.mu.Unlock()
	v.count, v.values = parent.count, slices.Clone(parent.values)
}

// Empty reports whether nothing was typed.
func (v *Values) Empty() bool {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return len(v.values) == 0
}

// Pattern matches keys, card numbers, and those of the values that are long enough to be told from chance.
// JavaScript reads it as Go does.
func Pattern(sets ...*Values) string {
	patterns := []string{knownKey.String(), cardNumber.String()}
	for _, v := range sets {
		v.mu.RLock()
		for _, known := range v.values {
			if known.number != nil {
				patterns = append(patterns, known.number.String())
			} else if utf8.RuneCountInString(known.folded) >= wordLength {
				patterns = append(patterns, regexp.QuoteMeta(known.folded))
			}
		}
		v.mu.RUnlock()
	}
	return "(?i)" + strings.Join(patterns, "|")
}

// Hide replaces each typed value in text by its mask, the longest first.
func (v *Values) Hide(text string) string {
	v.mu.RLock()
	defer v.mu.RUnlock()
	if text == "" || len(v.values) == 0 {
		return text
	}
	return v.hide(strings.ToValidUTF8(text, "?"))
}

func (v *Values) hide(text string) string {
	folded := fold(text)
	var start, end int
	var mask string
	var cuts [][]int
	if strings.Contains(text, "…") || strings.Contains(text, "...") {
		cuts = ellipsis.FindAllStringIndex(folded, -1)
	}
	for _, known := range v.values {
		from, to := find(folded, known.folded)
		if from == to {
			from, to = findCut(folded, known.folded, cuts)
		}
		if from == to && known.number != nil {
			if span := known.number.FindStringIndex(folded); span != nil {
				from, to = span[0], span[1]
			}
		}
		if to-from > end-start {
			start, end, mask = from, to, known.mask
		}
	}
	if mask == "" {
		return text
	}
	before, after := text[:start], text[end:]
	if len(before) >= wordLength {
		before = v.hide(before)
	}
	if len(after) >= wordLength {
		after = v.hide(after)
	}
	return before + mask + after
}

// A short value would mask half the page by chance. Under wordLength it counts only as a whole text,
// and under partLength only as a whole word. cutLength is how much of a value counts beside an ellipsis.
const (
	wordLength = 3
	partLength = 6
	cutLength  = 4
)

func find(text, typed string) (start, end int) {
	length := utf8.RuneCountInString(typed)
	if length < wordLength {
		if text == typed {
			return 0, len(text)
		}
		return 0, 0
	}
	for from := 0; ; from = start + 1 {
		at := strings.Index(text[from:], typed)
		if at < 0 {
			return 0, 0
		}
		start, end = from+at, from+at+len(typed)
		if (length >= partLength || wholeWord(text, start, end)) && !insideMask(text, start) {
			return start, end
		}
	}
}

// findCut finds what is left of a value beside an ellipsis, where the page or the page script cut a text short.
func findCut(text, typed string, cuts [][]int) (start, end int) {
	for _, cut := range cuts {
		for length := min(len(typed), max(cut[0], len(text)-cut[1])); length >= cutLength; length-- {
			if strings.HasSuffix(text[:cut[0]], typed[:length]) && !insideMask(text, cut[0]-1) {
				return cut[0] - length, cut[0]
			}
			if strings.HasPrefix(text[cut[1]:], typed[len(typed)-length:]) {
				return cut[1], cut[1] + length
			}
		}
	}
	return 0, 0
}

var ellipsis = regexp.MustCompile(` ?(?:…|\.\.\.) ?`)

func wholeWord(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return !joinsWords(before) && !joinsWords(after)
}

// Scripts written without spaces have no word edges to go by.
func joinsWords(r rune) bool {
	return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
}

func insideMask(text string, at int) bool {
	return strings.Contains(text[:at], "‹") &&
		slices.ContainsFunc(locator.Masks.FindAllStringIndex(text, -1), func(span []int) bool { return span[0] <= at && at < span[1] })
}

// fold lowers case without moving any byte offset.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}
