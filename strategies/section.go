package strategies

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// otherSection objects to the same control under a heading that means something else.
func (s *search) otherSection(c *contender) verdict {
	old := s.old
	if old.heading.says(c.heading) || s.keptOwnName(c) && !otherSubject(old.Heading, c.Heading) {
		return verdict{}
	}
	if added := without(c.Within, old.Within); shared(added, overlays) > 0 && s.sectionStands() {
		return verdict{DoubtReworded, limitReview, fmt.Sprintf("it stands in a dialog or side panel, and not under %q", old.Heading)}
	}
	if old.heading.empty() || c.heading.empty() {
		return verdict{}
	}
	reason := fmt.Sprintf("it stands under %q, not under %q", c.Heading, old.Heading)
	twinned := slices.ContainsFunc(s.companions, func(alike companion) bool {
		return alike.wording.key == old.wording.key && !alike.heading.says(old.heading) && alike.Record == old.Record
	})
	unlike := old.heading.likeness(c.heading) < 0.35
	switch stands := s.sectionStands(); {
	case otherSubject(old.Heading, c.Heading), twinned && stands:
		return verdict{DoubtOther, limitOther, reason}
	case twinned && old.heading.likeness(c.heading) < 0.5,
		// Without its old neighbours, it has not just had a heading put above it.
		stands && !s.vouched(c) && overlap(old.near, c.near) < 0.3,
		!stands && unlike && !s.onlyRetitled(c):
		return verdict{DoubtReworded, limitReview, reason}
	}
	return verdict{}
}

// overlays are the landmarks that bring controls of their own to a page.
var overlays = []string{"dialog", "alertdialog", "complementary"}

// sectionStands reports whether the recorded element's heading is still on the page.
func (s *search) sectionStands() bool { return s.shows(s.old.Heading) }

// onlyRetitled reports whether a heading was reworded over content that stayed, and is not that of
// another step, dialog or person. One or two kept controls, such as Email and Next, do not show that.
func (s *search) onlyRetitled(c *contender) bool {
	was := s.want.Page
	if moment.MatchString(s.old.Heading) || s.old.Record != "" && s.old.Record == c.Record {
		return true
	}
	return shared(s.old.Within, overlays[:2]) == 0 && (!isProperName(s.old.Heading) || !isProperName(c.Heading)) &&
		len(was.Controls) >= 3 && keptControls(was, s.Page) > 0.7
}

// isProperName reports whether a text is two or three words with capitals, none of them an app's own.
func isProperName(text string) bool {
	words := strings.Fields(text)
	return (len(words) == 2 || len(words) == 3) && !newPhrase(text).has(commonWords) &&
		!slices.ContainsFunc(words, func(word string) bool { return strings.IndexFunc(word, unicode.IsUpper) != 0 })
}

// otherCaption objects to a control that follows other text than it did, such as "Order" after another product.
func (s *search) otherCaption(c *contender) verdict {
	old := s.old
	if old.kind != kindButton || old.Caption == "" || c.Caption == "" || old.Record != "" || s.keptOwnName(c) ||
		moment.MatchString(old.Caption) || amount.MatchString(old.Caption) || s.shows(old.Caption) {
		return verdict{}
	}
	if was, is := newPhrase(old.Caption), newPhrase(c.Caption); was.likeness(is) < 0.35 || changedMeaning(was, is) != "" {
		return verdict{DoubtReworded, limitReview, fmt.Sprintf("it follows %q, not %q", c.Caption, old.Caption)}
	}
	return verdict{}
}

// tally matches the count in a heading such as "Inbox (3)".
var tally = regexp.MustCompile(`\(\d+[^)]*\)`)

// otherSubject reports whether two headings are the same but for a number, a name or an opposite.
func otherSubject(old, now string) bool {
	a, b := newPhrase(tally.ReplaceAllString(old, "")), newPhrase(tally.ReplaceAllString(now, ""))
	if a.says(b) || moment.MatchString(old) {
		return false
	}
	if overlap(a.words, b.words) < 0.5 {
		return len(a.words) == 1 && len(b.words) == 1 && opposed(a.words, b.words)
	}
	return opposed(a.words, b.words) || changedNumber(a, b) || changedName(a, b)
}
