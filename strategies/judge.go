package strategies

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A verdict is a rule's objection to a contender. The zero value is none.
type verdict struct {
	doubt Doubt
	// limit is the highest score that the contender can still get.
	limit  int
	reason string
}

// What a person may still accept stays within reach of review, at 70; the rest does not.
const (
	limitReview    = 89
	limitAmbiguous = 85
	limitMeaning   = 65
	limitPage      = 60
	limitOther     = 40
)

// judge returns the gravest objection to a contender.
func (s *search) judge(c *contender) verdict {
	gravest := c.verdict
	for _, rule := range []func(*contender) verdict{
		s.knownAsOther, s.otherRecord, s.otherNumber, s.otherSection, s.otherCaption, s.otherIcon, s.otherCompany, s.placeholder, s.otherKind,
		s.otherPage, s.otherState, s.otherWording, s.onlyNearby,
	} {
		if v := rule(c); v.doubt != DoubtNone && (gravest.doubt == DoubtNone || v.limit < gravest.limit) {
			gravest = v
		}
	}
	return gravest
}

func (s *search) otherKind(c *contender) verdict {
	old := s.old
	switch {
	case old.kind.holdsValue() && !c.kind.holdsValue() && (old.kind == kindField || !s.operable(c.index)):
		return verdict{DoubtUnlike, limitOther, fmt.Sprintf("a field was recorded, and %s is none", c.profile)}
	case old.kind == kindButton && !s.operable(c.index):
		return verdict{DoubtUnlike, limitOther, fmt.Sprintf("a control was recorded, and %s is only text", c.profile)}
	case c.kind == kindField && old.kind != kindField && old.kind != kindChoice && old.kind != kindLabel:
		return verdict{DoubtUnlike, limitOther, fmt.Sprintf("%s is a field, and the recorded element was none", c.profile)}
	case old.Type == "password" && c.Type != "password" && !s.vouched(c):
		return verdict{DoubtUnlike, limitReview, "the recorded field was for a password"}
	}
	return verdict{}
}

// onlyNearby objects to a contender that has nothing of the recorded element but its whereabouts, unless it fills
// the very same slot. What is left when an element goes, such as its container or a notice, is as near.
func (s *search) onlyNearby(c *contender) verdict {
	old, clues := s.old, c.evidence.Clues
	if old.wording.says(c.wording) || clues[ClueIdentifier] > 0 || clues[ClueAddress] > 0 || c.evidence.Custom > 0 {
		return verdict{}
	}
	akin := shared(old.hints, c.hints) > 0
	switch {
	case c.ID != "" && slices.Contains(old.Within, "#"+c.ID), c.Path != "" && strings.HasPrefix(old.Path, c.Path+"/") && !akin:
		return verdict{DoubtOther, limitOther, fmt.Sprintf("%s only held the recorded element", c.profile)}
	case !old.wording.empty() || akin:
		return verdict{}
	case clues[ClueSlot] == 0 && (old.Record == "" || old.Record != c.Record), !c.text.empty() && !old.kind.isControl():
		return verdict{DoubtReworded, limitReview, "nothing but its place speaks for it"}
	}
	return verdict{}
}

func (s *search) placeholder(c *contender) verdict {
	if isPlaceholder(s.old.Element) {
		return verdict{}
	}
	if saysEmpty(c.Element) && !saysEmpty(s.old.Element) && !s.vouched(c) {
		return verdict{DoubtOther, limitOther, "it only says that there is nothing to show"}
	}
	waiting := !c.valueOnly && len(c.text.words) <= 3 && c.text.has(placeholderWords) && !s.old.text.has(placeholderWords)
	if waiting || s.around(c.index, 3, isPlaceholder) && (isPlaceholder(c.Element) || !s.old.wording.says(c.wording) || c.valueOnly) {
		return verdict{DoubtOther, limitOther, "it is a placeholder for content that has not come yet"}
	}
	return verdict{}
}

var (
	emptyName = regexp.MustCompile(`(?i)(?:^|[\s_-])(?:empty|nothing|no[_-]?(?:results?|data|items?|match(?:es)?|rows?))(?:$|[\s_-])|(?:^|\s)none(?:$|\s)`)
	emptyText = regexp.MustCompile(`(?i)^(?:nothing\b|no \pL|there (?:is|are) no|keine? \pL|aucune? \pL|sin \pL|ningún|нет \pL|暂无|没有)|\bis empty\b`)
)

// saysEmpty reports whether the element is what a list or a panel shows in place of content.
func saysEmpty(e *Element) bool {
	return !kindOf(e).isControl() && (emptyText.MatchString(e.Text) || emptyName.MatchString(strings.Join(e.Classes, " ")+" "+e.ID+" "+e.TestID))
}

func isPlaceholder(e *Element) bool {
	return slices.Contains(e.States, "busy") || slices.ContainsFunc(slices.Concat(e.Classes, []string{e.ID, e.TestID}), func(name string) bool {
		// A field's "placeholder" classes style its hint, and a class with a colon applies only sometimes.
		return !strings.Contains(name, ":") && slices.ContainsFunc(Tokens(name), func(word string) bool {
			return placeholderWords[word] && (word != "placeholder" || !kindOf(e).holdsValue())
		})
	})
}

// otherState objects where ids, classes or icons tell of another outcome, action or state.
func (s *search) otherState(c *contender) verdict {
	old := s.old
	// On a control with the same words, "success" and "danger" are only colours.
	restyled := old.kind.isControl() && old.wording.says(c.wording)
	hints := old.hints
	if !old.kind.isControl() || old.valueOnly {
		// Actions exclude each other, but what is named after one does not: an upload-toast may become a send-notice.
		hints = slices.DeleteFunc(slices.Clone(hints), isAction)
	}
	if !old.wording.says(c.wording) && opposed(hints, c.hints) && !s.vouched(c) {
		return verdict{DoubtMeaning, limitMeaning, "its id, classes or icon say the opposite of the recorded ones"}
	}
	was, is := statesOf(old.Element), statesOf(c.Element)
	if !restyled && (opposed(was, is) || slices.ContainsFunc(is, isFailure) && !slices.ContainsFunc(was, isFailure) && !old.kind.isControl()) {
		return verdict{DoubtMeaning, limitMeaning, fmt.Sprintf("its state is %q, not %q", strings.Join(is, " "), strings.Join(was, " "))}
	}
	// A check may be there for the state. It is lost only if the classes beside it stayed; else all were renamed.
	if s.query.Need == NeedAny && !s.query.ReadsText && len(was) > 0 && len(is) == 0 && len(without(c.Classes, old.Classes)) == 0 {
		return verdict{DoubtMeaning, limitMeaning, fmt.Sprintf("it is not in the state %q", strings.Join(was, " "))}
	}
	return verdict{}
}

func isFailure(word string) bool { return failures[word] }

func statesOf(e *Element) []string {
	states := slices.Clone(e.States)
	for _, name := range slices.Concat(e.Classes, []string{e.ID, e.TestID, e.Data["data-state"], e.Data["data-status"], e.Data["data-type"], e.Data["data-variant"]}) {
		if state := stateOf(name); state != "" && !slices.Contains(states, state) {
			states = append(states, state)
		}
	}
	return states
}

// otherWording applies the rule that meaning is not drift.
func (s *search) otherWording(c *contender) verdict {
	old := s.old
	if s.query.ByText && s.query.Need == NeedAny && !sameWords(old.Element, c.Element) {
		return verdict{DoubtMeaning, limitMeaning, fmt.Sprintf("the check looks for %s by its text, and this one reads otherwise", old)}
	}
	if old.Group && !old.Item {
		return s.otherContent(c)
	}
	for _, pair := range [][2]phrase{{old.wording, c.wording}, {old.text, c.text}} {
		if old.kind == kindChoice && pair[0].text == old.Text && pair[0].text != old.Name {
			continue // its options are content
		}
		if old.Label == "" && pair[0].text == old.Placeholder && contradiction(pair[0], pair[1]) == "" && s.vouched(c) {
			continue // the numbers and names in a placeholder are examples
		}
		if change := changedMeaning(pair[0], pair[1]); change != "" {
			return verdict{DoubtMeaning, limitMeaning, change}
		}
	}
	kept := old.wording.empty() || old.wording.says(c.wording) || old.wording.says(c.placeholder) ||
		old.Label == "" && old.placeholder.says(c.placeholder) && c.Label != "" ||
		old.kind != kindChoice && old.text.says(c.text) && (old.Label == "" || c.Label == "") ||
		old.kind.holdsValue() && old.Label == "" && c.Label == "" && old.Caption != "" && old.Caption == c.Caption
	if kept || s.vouched(c) && (!old.Item || old.wording.contains(c.wording) || c.wording.contains(old.wording) || old.id != "" && old.id == c.id) {
		return verdict{}
	}
	return verdict{DoubtReworded, limitReview, fmt.Sprintf("%q became %q, and no id, name or address vouches for that", old.wording.text, c.wording.text)}
}

// otherIcon treats the picture of a control that has no words as its wording.
func (s *search) otherIcon(c *contender) verdict {
	named := func(p *profile) []string {
		return slices.DeleteFunc(plainWords(Tokens(p.Icon)), func(word string) bool { return len(word) < 3 || iconWords[word] || isNumber(word) })
	}
	was, is := named(s.old), named(c.profile)
	if s.old.wording.empty() && len(was) > 0 && len(is) > 0 && shared(was, is) == 0 && !s.vouched(c) {
		return verdict{DoubtReworded, limitReview, fmt.Sprintf("its icon is %q, not %q", c.Icon, s.old.Icon)}
	}
	return verdict{}
}

// otherContent judges a container, whose content may change freely as long as it is not the reverse.
func (s *search) otherContent(c *contender) verdict {
	old := s.old
	if change := changedMeaning(old.name, c.name); change != "" {
		return verdict{DoubtMeaning, limitMeaning, change}
	}
	if how := contradiction(old.text, c.text); how != "" && !c.text.empty() && !strings.HasSuffix(old.Text, "…") && !strings.HasSuffix(c.Text, "…") {
		return verdict{DoubtMeaning, limitMeaning, fmt.Sprintf("%q %s %q", c.Text, how, old.Text)}
	}
	renamed := !old.name.empty() && !c.name.empty() && !old.name.says(c.name)
	replaced := !old.text.empty() && !old.name.says(c.name) && overlap(old.text.words, c.text.words) < 0.5
	if (renamed || replaced) && !s.vouched(c) {
		return verdict{DoubtReworded, limitReview, "it holds other text, and no id vouches for it"}
	}
	return verdict{}
}

// sameWords reports whether now still has, to the letter, every text that old could be found by.
func sameWords(old, now *Element) bool {
	kept := func(old, now string) bool { return old == "" || old == now }
	return kept(old.Text, now.Text) && kept(old.Label, now.Label) && kept(old.Placeholder, now.Placeholder) &&
		kept(old.Alt, now.Alt) && (kept(old.Name, now.Name) || old.Name == now.Text) && (old.Text != "" || kept(old.Title, now.Title))
}
