package plan

import (
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
)

// A term describes the strings that an expression can yield. A nil term yields none.
type term struct {
	kind termKind
	// parts belong to a sequence or a choice.
	parts []*term
	// guessed marks a choice among places that nothing ties to this very call.
	guessed bool
	// byText indexes a long choice's parts that are plain text; rest holds its others.
	byText map[string][]*term
	rest   []*term

	segment
}

type termKind int

const (
	fixedText termKind = iota
	hole               // a run-time value, which matches anything
	sequence
	choice
)

// A segment is a stretch of a recorded string, and where it comes from.
type segment struct {
	text string
	// literal spells the text in the bytes [from, to) of its value, or is the name of a role's constant.
	// Without one, the text cannot be edited.
	literal  node
	from, to int
	// format marks part of a format string, and quoted the operand of %q.
	format, quoted bool

	// computed is the expression of a run-time value.
	computed node
	// home names the package that spells the text, where that is not loaded.
	home string
}

func fixed(text string) *term { return &term{segment: segment{text: text}} }

func computed(expression node) *term {
	return &term{kind: hole, segment: segment{computed: expression}}
}

func concatenation(parts ...*term) *term {
	if slices.Contains(parts, nil) {
		return nil
	}
	return &term{kind: sequence, parts: parts}
}

// longChoice is where an index begins to pay, as for a table with thousands of rows.
const longChoice = 16

func oneOf(parts ...*term) *term {
	parts = slices.DeleteFunc(parts, func(part *term) bool { return part == nil })
	switch {
	case len(parts) == 0:
		return nil
	case len(parts) == 1:
		return parts[0]
	}
	t := &term{kind: choice, parts: parts}
	if len(parts) >= longChoice {
		t.byText = map[string][]*term{}
		for _, part := range parts {
			if part.kind == fixedText {
				t.byText[part.text] = append(t.byText[part.text], part)
			} else {
				t.rest = append(t.rest, part)
			}
		}
	}
	return t
}

func guess(t *term) *term {
	if t == nil {
		return nil
	}
	return &term{kind: choice, parts: []*term{t}, guessed: true}
}

// A reading is one way in which the source spells a recorded string.
type reading struct {
	segments []segment
	guessed  bool
}

// String is the recorded string, with the source's text in place of the masks that it explains.
func (r reading) String() string {
	var text strings.Builder
	for _, s := range r.segments {
		text.WriteString(s.text)
	}
	return text.String()
}

// matchSteps ends the search in a term with very many holes. What it has found by then still holds.
const matchSteps = 200_000

// readings returns the ways of spelling a recorded string that leave the least to run-time values, and that amount.
func (t *term) readings(recorded string) (best []reading, unexplained int) {
	m := matcher{recorded: recorded, steps: matchSteps}
	if strings.Contains(recorded, "‹") {
		m.maskEnds = map[int]int{}
		for _, mask := range locator.Masks.FindAllStringIndex(recorded, -1) {
			m.maskEnds[mask[0]] = mask[1]
		}
	}
	m.match(t, 0, func(end int) {
		if end != len(recorded) || (best != nil && m.unexplained > unexplained) {
			return
		}
		if m.unexplained < unexplained {
			best = nil
		}
		unexplained = m.unexplained
		if !slices.ContainsFunc(best, m.repeats) {
			best = append(best, reading{slices.Clone(m.segments), m.guesses > 0})
		}
	})
	return best, unexplained
}

// A matcher backtracks through a term.
type matcher struct {
	recorded                    string
	maskEnds                    map[int]int
	segments                    []segment
	unexplained, guesses, steps int
}

// repeats reports whether the current match uses the same literals as an earlier one.
func (m *matcher) repeats(earlier reading) bool {
	return slices.EqualFunc(earlier.segments, m.segments, func(a, b segment) bool { return a.literal == b.literal && a.from == b.from })
}

// match calls then with the end of each match of t from an offset on.
func (m *matcher) match(t *term, at int, then func(end int)) {
	if m.steps--; t == nil || m.steps < 0 {
		return
	}
	switch t.kind {
	case fixedText:
		m.segments = append(m.segments, t.segment)
		m.matchText(t.text, at, then)
		m.segments = m.segments[:len(m.segments)-1]
	case hole:
		m.matchHole(t.segment, at, then)
	case sequence:
		m.matchAll(t.parts, at, then)
	case choice:
		if t.guessed {
			m.guesses++
			defer func() { m.guesses-- }()
		}
		for _, part := range m.options(t, at) {
			m.match(part, at, then)
		}
	}
}

func (m *matcher) options(t *term, at int) []*term {
	if t.byText == nil || len(m.maskEnds) > 0 {
		return t.parts
	}
	options := slices.Clone(t.rest)
	for end := at; end <= len(m.recorded); end++ {
		options = append(options, t.byText[m.recorded[at:end]]...)
	}
	return options
}

func (m *matcher) matchAll(parts []*term, at int, then func(int)) {
	if len(parts) == 0 {
		then(at)
		return
	}
	m.match(parts[0], at, func(end int) { m.matchAll(parts[1:], end, then) })
}

func (m *matcher) matchText(text string, at int, then func(int)) {
	for ; text != ""; text, at = text[1:], at+1 {
		if end, masked := m.maskEnds[at]; masked {
			for n := 1; n <= len(text) && m.steps > 0; n++ {
				m.steps--
				m.matchText(text[n:], end, then)
			}
			// The mask may go on into the next segment, but that is the less likely reading.
			m.unexplained++
			then(at)
			m.unexplained--
			return
		}
		if at == len(m.recorded) || m.recorded[at] != text[0] {
			return
		}
	}
	then(at)
}

func (m *matcher) matchHole(s segment, at int, then func(int)) {
	for end := at; end <= len(m.recorded) && m.steps > 0; {
		m.steps--
		s.text = m.recorded[at:end]
		m.segments, m.unexplained = append(m.segments, s), m.unexplained+len(s.text)+1
		then(end)
		m.segments, m.unexplained = m.segments[:len(m.segments)-1], m.unexplained-len(s.text)-1
		end = max(end+1, m.maskEnds[end])
	}
}
