package vision

import (
	"cmp"
	"image"
	"slices"
	"unicode/utf8"
)

// A line is a row of glyphs that belong together.
type line struct {
	box image.Rectangle
	// extent is the box before any icon was taken off.
	extent image.Rectangle
	// glyphs run from left to right.
	glyphs []image.Rectangle
	// arrow is set if a dropdown's arrow was taken off the end.
	arrow bool
	// readings grows by one for each of readHeights that is tried.
	readings []reading
}

func newLine(glyphs []image.Rectangle) *line {
	l := &line{glyphs: glyphs}
	for _, glyph := range glyphs {
		l.box = l.box.Union(glyph)
	}
	l.extent = l.box
	return l
}

// findLines groups a picture's glyphs into lines. It joins too much rather than too little,
// because a part of a label must never pass for a whole one.
func findLines(p picture, m marks) []*line {
	lines := make([]*line, len(m.glyphs))
	for i, glyph := range m.glyphs {
		lines[i] = newLine([]image.Rectangle{glyph})
	}
	// Letters join first, so that the punctuation rule cannot attach them to a tall icon.
	lines = join(lines, func(a, b image.Rectangle) bool { return follow(a, b) && !m.divided(a, b) })
	lines = join(lines, func(a, b image.Rectangle) bool {
		return (follow(a, b) || punctuates(a, b) || punctuates(b, a)) && !m.divided(a, b)
	})
	var text []*line
	for _, l := range lines {
		// Most of what a photograph yields has no even paper around it.
		if _, evenness := p.paper(l.box); evenness < 0.6 || l.box.Dy() <= p.px(minTextHeight) || l.box.Dy() > p.px(maxTextHeight) {
			continue
		}
		slices.SortFunc(l.glyphs, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
		text = append(text, withoutIcons(p, l))
	}
	return text
}

// follow reports whether two boxes are letters or words of one line. A monospaced space is wider than small letters are tall.
func follow(a, b image.Rectangle) bool {
	low, high := min(a.Dy(), b.Dy()), max(a.Dy(), b.Dy())
	return 5*high <= 11*low && 5*overlapY(a, b) >= 3*low && -2*overlapX(a, b) <= 3*high
}

// punctuates reports whether mark is a stop, a dash or an accent of text.
func punctuates(mark, text image.Rectangle) bool {
	h := text.Dy()
	if 2*mark.Dy() > h || mark.Dx() > 3*h/2 {
		return false
	}
	accent := overlapX(mark, text) > 0 && mark.Min.Y < text.Min.Y && -overlapY(mark, text) <= h/4
	return accent || (overlapY(mark, text) > 0 && -overlapX(mark, text) <= h)
}

// join merges lines until no two belong together.
func join(lines []*line, together func(a, b image.Rectangle) bool) []*line {
	for before := 0; before != len(lines); {
		before = len(lines)
		slices.SortStableFunc(lines, func(a, b *line) int { return cmp.Compare(a.box.Min.X, b.box.Min.X) })
		var done, open []*line
		for _, next := range lines {
			open = slices.DeleteFunc(open, func(l *line) bool { return next.box.Min.X-l.box.Max.X > 4*l.box.Dy() })
			if i := slices.IndexFunc(open, func(l *line) bool { return together(l.box, next.box) }); i >= 0 {
				open[i].box, open[i].glyphs = open[i].box.Union(next.box), append(open[i].glyphs, next.glyphs...)
			} else {
				done, open = append(done, next), append(open, next)
			}
		}
		lines = done
	}
	return lines
}

// split cuts the line wherever glyphs are further apart than gap.
func (l *line) split(gap int) []*line {
	var parts []*line
	start, end := 0, l.glyphs[0].Max.X
	for i, glyph := range l.glyphs {
		if glyph.Min.X-end > gap {
			parts, start = append(parts, newLine(l.glyphs[start:i])), i
		}
		end = max(end, glyph.Max.X)
	}
	return append(parts, newLine(l.glyphs[start:]))
}

// phrases cuts the line at the gaps that are too wide for a space of a proportional font.
func (l *line) phrases() []*line { return l.split(l.box.Dy() * 3 / 4) }

// separate cuts a row of labels, such as a menu bar, at the gaps that are too wide to be spaces.
// That depends on the width of its letters, which is known only once it has been read.
func (s *scene) separate(l *line) []*line {
	phrases := l.phrases()
	if len(phrases) == 1 {
		return []*line{l}
	}
	width := 0
	for _, phrase := range phrases {
		width += phrase.box.Dx()
	}
	letters := max(utf8.RuneCountInString(squeeze(s.read(l, 0).text)), 1)
	labels := l.split(max(l.box.Dy()*3/4, width*17/10/letters))
	if len(labels) == 1 {
		return []*line{l}
	}
	for i, label := range labels {
		labels[i] = withoutIcons(s.picture, label)
	}
	return labels
}
