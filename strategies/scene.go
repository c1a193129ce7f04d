package strategies

import (
	"math"
	"strings"
)

// A scene is a snapshot made ready for searching. Elements are known by their index.
type scene struct {
	Snapshot
	// parents holds each element's parent, or -1 where the snapshot lacks it.
	parents   []int
	profiles  map[int]*profile
	words     lexicon
	readsText bool
	// names holds the page's ids and classes in lower case, with the number of elements that bear each.
	names   map[string]int
	rarest  map[string]float64
	answers map[string]bool
}

func newScene(now Snapshot, readsText bool) *scene {
	s := &scene{
		Snapshot: now, parents: make([]int, len(now.Elements)), profiles: map[int]*profile{},
		words: lexicon{}, readsText: readsText, rarest: map[string]float64{}, names: map[string]int{}, answers: map[string]bool{},
	}
	byRef := make(map[int]int, len(now.Elements))
	for i := range now.Elements {
		e := &now.Elements[i]
		// Parents come first in document order, which also rules out a cycle.
		parent, ok := byRef[e.Parent]
		if !ok || e.Parent == 0 {
			parent = -1
		}
		s.parents[i], byRef[e.Ref] = parent, i
		for _, class := range e.Classes {
			s.names[class]++
		}
	}
	return s
}

func (s *scene) profile(i int) *profile {
	p := s.profiles[i]
	if p == nil {
		p = s.words.profile(&s.Elements[i], s.readsText)
		s.profiles[i] = p
	}
	return p
}

// rarity is 1 for a word in the classes of at most one element, and falls as more bear it.
func (s *scene) rarity(hint string) float64 {
	rarity, known := s.rarest[hint]
	if !known {
		count := 0
		for name, bearers := range s.names {
			if containsFold(name, hint) {
				count += bearers
			}
		}
		rarity = 1 / math.Sqrt(float64(max(count, 1)))
		s.rarest[hint] = rarity
	}
	return rarity
}

// holds reports whether outer is an ancestor of inner.
func (s *scene) holds(outer, inner int) bool {
	for inner > outer {
		if inner = s.parents[inner]; inner == outer {
			return true
		}
	}
	return false
}

// nested reports whether one element holds the other. Such a pair is one place, and not two rivals.
func (s *scene) nested(a, b int) bool { return a == b || s.holds(min(a, b), max(a, b)) }

// around reports whether the element or one of its nearest ancestors passes the test.
func (s *scene) around(i, levels int, test func(*Element) bool) bool {
	for ; i >= 0 && levels >= 0; i, levels = s.parents[i], levels-1 {
		if test(&s.Elements[i]) {
			return true
		}
	}
	return false
}

// operable reports whether a user can work the element: it is a control, lies in one, or only wraps one.
func (s *scene) operable(i int) bool {
	if s.around(i, 3, func(e *Element) bool { return e.Clickable || kindOf(e).isControl() }) {
		return true
	}
	for j := i + 1; j < len(s.Elements) && j <= i+3 && s.holds(i, j); j++ {
		if kindOf(&s.Elements[j]).isControl() && s.Elements[j].Text == s.Elements[i].Text {
			return true
		}
	}
	return false
}

func (s *scene) any(test func(*Element) bool) bool {
	for i := range s.Elements {
		if test(&s.Elements[i]) {
			return true
		}
	}
	return false
}

// shows reports whether a text is still a heading, a caption or all that an element says.
func (s *scene) shows(text string) bool {
	return s.once("text "+text, func(e *Element) bool {
		return text != "" && !e.Hidden && (strings.EqualFold(e.Heading, text) || strings.EqualFold(e.Text, text) || strings.EqualFold(e.Caption, text))
	})
}

// once is any for a question that is asked of every contender.
func (s *scene) once(question string, test func(*Element) bool) bool {
	answer, known := s.answers[question]
	if !known {
		answer = s.any(test)
		s.answers[question] = answer
	}
	return answer
}

// containsFold reports whether text holds a lower-case word, whatever the text's case.
func containsFold(text, word string) bool {
	if word == "" || word[0] >= 0x80 {
		return strings.Contains(strings.ToLower(text), word)
	}
	// This runs for every element of the page, so it makes no copy.
	for i := 0; i+len(word) <= len(text); i++ {
		if text[i]|0x20 == word[0]|0x20 && strings.EqualFold(text[i:i+len(word)], word) {
			return true
		}
	}
	return false
}
