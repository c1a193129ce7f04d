package strategies

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const cellSeparator = " | "

func cells(record string) []string {
	if record == "" {
		return nil
	}
	return strings.Split(record, cellSeparator)
}

var (
	// moment matches times and dates, which change from run to run.
	moment = regexp.MustCompile(`(?i)\b\d{1,2}:\d\d|\d{4}-\d\d-\d\d|\b\d{1,2}[./]\d{1,2}[./]\d{2,4}\b|\bago\b|\bjust now\b|\b(today|yesterday)\b|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d`)
	// amount matches prices and counts, which say how a record stands and not which one it is.
	amount = regexp.MustCompile(`\p{Sc}|%|\d[.,]\d|^\d{1,2}$|^\d+ \pL+`)
)

// otherRecord objects to the same control in another row, list item or card.
func (s *search) otherRecord(c *contender) verdict {
	old := s.old
	if old.Record == "" || old.Record == c.Record {
		return verdict{}
	}
	// The records of the element's twins show that the record matters, and which cells fail to tell them apart.
	var siblings []string
	for _, alike := range s.companions {
		if alike.Record != "" && alike.Record != old.Record && (alike.wording.key == old.wording.key || old.parallels(alike.Element)) {
			siblings = append(siblings, cells(alike.Record)...)
		}
	}
	// Menus are lists too, and an item has its own text to go by.
	declared := old.Listed && !old.Item && !old.inFurniture()
	if !declared && !s.repeats(c) || s.isFormRow(c) {
		return verdict{}
	}
	was, is := cells(old.Record), cells(c.Record)
	telling := slices.DeleteFunc(without(was, siblings), moment.MatchString)
	if len(telling) == 0 {
		// Only the combination of its cells, or only a date, told this record from the others.
		telling = was
	} else {
		telling = telling[:1]
	}
	other := verdict{DoubtOther, limitOther, fmt.Sprintf("it belongs to %q, not to %q", c.Record, old.Record)}
	if c.Record == "" {
		// The last record of a list no longer looks repeated, so its text is sought around the element.
		if s.around(c.index, 3, func(e *Element) bool { return holdsAll(e.Text, telling) && !s.holdsTwin(e, c) }) {
			return verdict{}
		}
		other.reason = fmt.Sprintf("it does not belong to %q", old.Record)
		if s.want.Sole {
			other.doubt, other.limit = DoubtReworded, limitReview
		}
		return other
	}
	gone, came := without(was, is), without(is, was)
	if s.want.Sole && s.keptOwnName(c) && len(gone) == 1 && len(came) == 1 && isBlurb(gone[0]) && isBlurb(came[0]) &&
		changedMeaning(newPhrase(gone[0]), newPhrase(came[0])) == "" {
		return verdict{}
	}
	if slices.ContainsFunc(telling, func(cell string) bool { return !sameCell(cell, is) }) {
		return other
	}
	// Cells may come or go, but a name or a number that gives way to another may be another record's.
	names := func(cells, others []string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool {
			return !sameCell(cell, others) && !moment.MatchString(cell) && !amount.MatchString(cell) && !StateWord(cell) && !slices.Contains(siblings, cell)
		})
	}
	if names(gone, is) && names(came, was) {
		other.limit = limitReview
		other.doubt = DoubtReworded
		return other
	}
	return verdict{}
}

// isBlurb reports whether a cell is a sentence, which may be rewritten where a name may not.
func isBlurb(cell string) bool { return len(strings.Fields(cell)) >= 7 }

// sameCell reports whether a cell is among others, however they are cased or split.
func sameCell(cell string, others []string) bool {
	key := newPhrase(cell).key
	for i := range others {
		if newPhrase(others[i]).key == key || i > 0 && newPhrase(others[i-1]+" "+others[i]).key == key {
			return true
		}
	}
	return false
}

func holdsAll(text string, cells []string) bool {
	whole := newPhrase(text)
	return !slices.ContainsFunc(cells, func(cell string) bool { return !whole.contains(newPhrase(cell)) })
}

// holdsTwin reports whether a container's text shows the contender's more than once, so that it spans records.
func (s *search) holdsTwin(container *Element, c *contender) bool {
	return c.Text != "" && strings.Count(container.Text, c.Text) > 1
}

// repeats reports whether the element is one of several that differ only by their record, then or now.
func (s *search) repeats(c *contender) bool {
	old := s.old
	return slices.ContainsFunc(s.companions, func(alike companion) bool {
		return alike.wording.key == old.wording.key && alike.Record != old.Record && old.parallels(alike.Element)
	}) || s.any(func(e *Element) bool {
		return c.Record != "" && e.Record != "" && e.Record != c.Record && e.Tag == c.Tag && e.Name == c.Name && e.Text == c.Text && c.parallels(e)
	})
}

// isFormRow reports whether the record only lays out a field beside its caption or hint.
func (s *search) isFormRow(c *contender) bool {
	old := s.old
	twinned := slices.ContainsFunc(s.companions, func(alike companion) bool { return alike.sharesIdentifier(old) || alike.wording.says(old.wording) })
	return old.kind.holdsValue() && old.kind != kindToggle && !twinned && len(cells(old.Record)) == 1 && s.vouched(c)
}

// otherNumber objects where ids or addresses are the same but for a number, as in item-2 and item-3,
// unless the surroundings show that the number is only a counter.
func (s *search) otherNumber(c *contender) verdict {
	old := s.old
	if old.Record != "" && old.Record == c.Record {
		return verdict{}
	}
	settled := !old.wording.empty() && old.wording.says(c.wording) && !changedNumber(phrase{text: old.Near}, phrase{text: c.Near})
	pairs := [][2]string{{old.Href, c.Href}}
	if !settled {
		pairs = append(pairs, [2]string{old.id, c.id}, [2]string{old.testID, c.testID}, [2]string{old.field, c.field})
	}
	for _, pair := range pairs {
		if renumbered(pair[0], pair[1]) {
			return verdict{DoubtOther, limitOther, fmt.Sprintf("%q is numbered otherwise than %q", pair[1], pair[0])}
		}
	}
	// The text that leads up to a control can be all that tells two steps or two orders apart.
	if old.Caption != "" && !old.Group && !moment.MatchString(old.Caption) && !amount.MatchString(old.Caption) && renumbered(old.Caption, c.Caption) {
		return verdict{DoubtOther, limitOther, fmt.Sprintf("it follows %q, not %q", c.Caption, old.Caption)}
	}
	return verdict{}
}

// renumbered reports whether two names differ in their numbers and in nothing else.
func renumbered(old, now string) bool {
	a, b := Tokens(old), Tokens(now)
	return !slices.Equal(a, b) && slices.EqualFunc(a, b, func(x, y string) bool { return x == y || isNumber(x) && isNumber(y) })
}
