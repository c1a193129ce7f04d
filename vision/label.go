package vision

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/healfix/healfix/runtime/ocr/wire"
)

// label returns the lines of the label that starts at l: one, or the few of a caption that wraps.
// It returns nil if l goes on from the line above, or belongs to a paragraph.
func (s *scene) label(l *line) []*line {
	if above := s.neighbour(l, -1); above != nil && (long(above) || s.wraps(above, l)) {
		return nil
	}
	if s.inSentence(l) {
		return nil
	}
	label := []*line{l}
	for below := s.neighbour(l, +1); below != nil && s.wraps(l, below); below = s.neighbour(l, +1) {
		if l, label = below, append(label, below); len(label) > 3 || long(below) {
			return nil
		}
	}
	return label
}

// inSentence reports whether a line is set off within a sentence, as code or a key's name is by its background.
func (s *scene) inSentence(l *line) bool {
	beside := func(direction int) *line {
		for _, other := range s.lines {
			if direction*(centre(other.box).X-centre(l.box).X) > 0 && follow(l.box, other.box) &&
				s.panel(l) != s.panel(other) && l.box.In(s.panels.boxes[s.panel(other)]) {
				return other
			}
		}
		return nil
	}
	after := beside(+1)
	return after != nil && beside(-1) != nil && s.startsLower(after)
}

func (s *scene) startsLower(l *line) bool {
	start, _ := utf8.DecodeRuneInString(s.read(l, 0).text)
	return unicode.IsLower(start)
}

// ragged reports whether there is ink beside a line that is neither other text nor a smooth border.
// A letter that touches a border, or a JPEG's noise, becomes part of that, so such a line may have lost its end.
func (s *scene) ragged(l *line) bool {
	h := l.box.Dy()
	paper, _ := s.paper(l.box)
	strength := s.ink(l.box, paper).distance(paper)
	inky := func(x, y int) bool { return 2*s.at(x, y).distance(paper) >= strength }
	for _, side := range []struct{ x, step int }{{l.extent.Min.X - 1, -1}, {l.extent.Max.X, 1}} {
		previous := -1
		// The rows above the letters tell a border from an upright stroke. The lowest rows may hold a field's rule.
		for y := l.box.Min.Y - 2; y < l.box.Max.Y-h/4; y++ {
			if y < l.box.Min.Y && inky(centre(l.box).X, y) {
				continue
			}
			distance := 0
			for distance < 3*h && !inky(side.x+distance*side.step, y) {
				distance++
			}
			if s.inOtherLine(l, image.Pt(side.x+distance*side.step, y)) {
				previous = -1
				continue
			}
			if previous >= 0 && min(distance, previous) <= h && abs(distance-previous) > max(h/3, 3) {
				return true
			}
			previous = distance
		}
	}
	return false
}

func (s *scene) inOtherLine(l *line, at image.Point) bool {
	return slices.ContainsFunc(s.lines, func(other *line) bool { return at.In(other.extent.Inset(-1)) && !l.box.In(other.extent) })
}

// long reports whether a line is longer than a control's label tends to be: about six words.
func long(l *line) bool { return l.box.Dx() > 18*l.box.Dy() }

// neighbour returns the line just above (-1) or below (+1) that is set as the same paragraph would be, if any.
func (s *scene) neighbour(l *line, direction int) *line {
	for _, other := range s.lines {
		low, high := min(l.box.Dy(), other.box.Dy()), max(l.box.Dy(), other.box.Dy())
		pitch := direction * (centre(other.box).Y - centre(l.box).Y)
		if overlapX(l.box, other.box) > 0 && high <= 2*low && pitch > low/2 && pitch <= 2*high && s.panel(l) == s.panel(other) {
			return other
		}
	}
	return nil
}

// wraps tells the next line of a text from the next entry of a list.
func (s *scene) wraps(upper, lower *line) bool {
	if s.startsLower(lower) {
		return true
	}
	// Lines that have a button to themselves are one caption, whatever their case.
	return s.snug(upper, upper.box.Union(lower.box)) && abs(centre(upper.box).X-centre(lower.box).X) <= s.px(2)
}

// snug reports whether the panel of a label's first line is not much higher than the label, as a button is.
func (s *scene) snug(first *line, label image.Rectangle) bool {
	id := s.panel(first)
	return s.panels.boxes[id].Dy() <= label.Dy()+4*first.box.Dy()
}

// heads reports whether a match introduces what follows: it ends in a colon, or a paragraph starts right below it.
func (s *scene) heads(first *line, match wire.Match) bool {
	return strings.HasSuffix(match.Text, ":") || slices.ContainsFunc(s.lines, func(l *line) bool {
		gap := l.box.Min.Y - match.Box.Max.Y
		aligned := min(abs(l.box.Min.X-match.Box.Min.X), abs(centre(l.box).X-centre(match.Box).X)) <= s.px(3)
		return gap >= 0 && gap <= s.px(30) && aligned && s.panel(l) == s.panel(first) && (long(l) || strings.HasSuffix(s.read(l, 0).text, "."))
	})
}

// panel returns the patch of even colour that a line is written on, as a region of s.panels.
func (s *scene) panel(l *line) int {
	s.findPanels()
	votes, best := map[int]int{}, 0
	for x := l.box.Min.X; x < l.box.Max.X; x++ {
		for _, y := range []int{l.box.Min.Y - 2, l.box.Min.Y - 1, l.box.Max.Y} {
			id := s.panels.at(x, y)
			if votes[id]++; votes[id] > votes[best] {
				best = id
			}
		}
	}
	return best
}

// findPanels divides the picture into patches of even colour, such as the inside of a button or a field.
func (s *scene) findPanels() {
	// Gradients change by less from pixel to pixel, and the palest borders by more.
	const step = 4
	if s.panels == nil {
		s.panels = findRegions(s.Rect, func(int) bool { return true },
			func(from, to int) bool { return s.pixel(from).distance(s.pixel(to)) <= step })
	}
}

// linesIn returns the lines whose middle is in a box.
func (s *scene) linesIn(box image.Rectangle) []*line {
	var inside []*line
	for _, l := range s.lines {
		if centre(l.box).In(box) {
			inside = append(inside, l)
		}
	}
	return inside
}
