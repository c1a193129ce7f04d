package plan

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/healfix/healfix/internal/locator"
)

// A division gives each segment of a reading its part of a new string.
type division []string

// divisions returns the ways in which the segments can spell a new string. Only those with a literal change.
func (r reading) divisions(text string) (all []division) {
	for i := range r.segments {
		all = append(all, r.changing(i, text))
	}
	if len(r.segments) > 1 {
		all = append(all, r.aligned(text))
	}
	return slices.DeleteFunc(all, func(d division) bool { return d == nil || !r.allows(d) })
}

// changing gives the whole difference to one segment.
func (r reading) changing(index int, text string) division {
	text, head := strings.CutPrefix(text, reading{segments: r.segments[:index]}.String())
	text, tail := strings.CutSuffix(text, reading{segments: r.segments[index+1:]}.String())
	if !head || !tail {
		return nil
	}
	d := make(division, len(r.segments))
	for i, s := range r.segments {
		d[i] = s.text
	}
	d[index] = text
	return d
}

var words = regexp.MustCompile(`(?s)\pL+|\pN+|.`)

// aligned cuts the new string where a word-by-word comparison puts the segments' ends.
func (r reading) aligned(text string) (d division) {
	var before []string
	var ends []int
	for _, s := range r.segments {
		before = append(before, words.FindAllString(s.text, -1)...)
		ends = append(ends, len(before))
	}
	after := words.FindAllString(text, -1)
	blocks := difflib.NewMatcherWithJunk(before, after, false, nil).GetMatchingBlocks()
	start := 0
	for i, end := range ends {
		var cuts []int
		for _, block := range blocks {
			if block.A <= end && end <= block.A+block.Size {
				cuts = append(cuts, block.B+end-block.A)
			}
		}
		if end == 0 {
			cuts = slices.Insert(cuts, 0, 0)
		}
		if len(cuts) == 0 {
			return nil
		}
		// Words put in at a joint go to the left, if that can take them.
		cut := cuts[0]
		if r.segments[i].literal.Valid() || i == len(ends)-1 {
			cut = cuts[len(cuts)-1]
		}
		if cut < start {
			return nil
		}
		d, start = append(d, strings.Join(after[start:cut], "")), cut
	}
	return d
}

// allows refuses a division that only holds for this one call's run-time values.
func (r reading) allows(d division) bool {
	for i, s := range r.segments {
		if d[i] == s.text {
			continue
		}
		if !s.literal.Valid() || (d[i] == "" && isData(s)) {
			return false
		}
		for j, kept := range r.segments {
			if d[j] != kept.text || !isData(kept) {
				continue
			}
			frozen := occurrences(d[i], kept.text) > occurrences(s.text, kept.text)
			glued := j == i-1 && joins(d[j], d[i]) && !joins(d[j], s.text) || j == i+1 && joins(d[i], d[j]) && !joins(s.text, d[j])
			if frozen || glued {
				return false
			}
		}
	}
	return true
}

// isData reports whether a segment is a value that is put into a selector, rather than a piece of its syntax.
func isData(s segment) bool {
	return s.text != "" && (s.computed.Valid() || !s.format && !strings.ContainsAny(s.text, `#[]=>:/()'"`) && !strings.HasPrefix(strings.TrimSpace(s.text)+".", "."))
}

func occurrences(text, part string) (count int) {
	all, wanted := words.FindAllString(strings.ToLower(text), -1), words.FindAllString(strings.ToLower(part), -1)
	for i := 0; i+len(wanted) <= len(all); i++ {
		if slices.Equal(all[i:i+len(wanted)], wanted) {
			count++
		}
	}
	return count
}

// joins reports whether two strings meet within a word or a number.
func joins(left, right string) bool {
	a, _ := utf8.DecodeLastRuneInString(left)
	b, _ := utf8.DecodeRuneInString(right)
	return unicode.IsLetter(a) && unicode.IsLetter(b) || unicode.IsDigit(a) && unicode.IsDigit(b)
}

// size is the number of bytes that a division takes out and puts in.
func (r reading) size(d division) (size int) {
	for i, s := range r.segments {
		old, text := s.text, d[i]
		for old != "" && text != "" && old[0] == text[0] {
			old, text = old[1:], text[1:]
		}
		for old != "" && text != "" && old[len(old)-1] == text[len(text)-1] {
			old, text = old[:len(old)-1], text[:len(text)-1]
		}
		size += len(old) + len(text)
	}
	return size
}

// unmasked puts the source's own text for the masks that a new string has kept from the recorded one.
func (r reading) unmasked(recorded, text string) string {
	masks := locator.Masks.FindAllString(text, -1)
	if masks == nil || !slices.Equal(masks, locator.Masks.FindAllString(recorded, -1)) {
		return text
	}
	parts := locator.Masks.Split(recorded, -1)
	for i := range parts {
		parts[i] = regexp.QuoteMeta(parts[i])
	}
	pattern, err := regexp.Compile("(?s)^" + strings.Join(parts, "(.*?)") + "$")
	if err != nil {
		return text
	}
	hidden := pattern.FindStringSubmatch(r.String())
	if hidden == nil {
		return text
	}
	return locator.Masks.ReplaceAllStringFunc(text, func(string) string {
		hidden = hidden[1:]
		return hidden[0]
	})
}
