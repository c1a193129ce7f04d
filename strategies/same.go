package strategies

import (
	"strings"
	"unicode"
)

// Same reports whether a live element is plainly the recorded one: nothing that bears on its identity
// changed. Its place, its classes, its style, generated ids, a container's content and the digits of
// its own text may differ. live needs only the facts of the script's brief function.
func Same(recorded, live Element) bool {
	a, b := &recorded, &live
	if a.Tag != b.Tag || a.Role != b.Role || a.Type != b.Type || a.Label != b.Label || a.Placeholder != b.Placeholder ||
		a.Alt != b.Alt || a.Href != b.Href || !sameName(a.ID, b.ID) || !sameName(a.TestID, b.TestID) || !sameName(a.Field, b.Field) {
		return false
	}
	if !sameButMoments(a.Record, b.Record) || a.Heading != b.Heading && tally.ReplaceAllString(a.Heading, "") != tally.ReplaceAllString(b.Heading, "") {
		return false
	}
	switch {
	case a.Item:
		return sameButMoments(a.Text, b.Text) // its numbers may be all that tells it from the next
	case a.Group && b.Group && (a.ID != "" || a.TestID != "" || a.Label != ""):
		return true
	}
	return sameButDigits(a.Text, b.Text) && sameButDigits(a.Name, b.Name)
}

func sameName(a, b string) bool { return a == b || stable(a) == stable(b) }

func sameButDigits(a, b string) bool {
	dropDigit := func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}
	return a == b || strings.Map(dropDigit, a) == strings.Map(dropDigit, b)
}

// sameButMoments lets those of several cells differ that hold a time or a date.
func sameButMoments(a, b string) bool {
	if a == b {
		return true
	}
	x, y := cells(a), cells(b)
	if len(x) != len(y) || len(x) == 1 {
		return false
	}
	for i := range x {
		if x[i] != y[i] && (!moment.MatchString(x[i]) || !moment.MatchString(y[i])) {
			return false
		}
	}
	return true
}
