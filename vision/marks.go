package vision

import (
	"image"
	"slices"
)

const (
	// edgeStep is the least change of colour between neighbouring pixels that counts as an edge.
	edgeStep = 24
	// minInk is the least difference between a letter and its paper. Below it are the specks of a JPEG.
	minInk = 44
	// The heights of text that is read, in CSS pixels.
	minTextHeight, maxTextHeight = 4, 72
)

// marks are the connected edges of a picture. Working from edges makes the colours irrelevant.
type marks struct {
	*regions
	// glyphs are the boxes of letters, or of several that touch.
	glyphs []image.Rectangle
	// border tells, for each region, whether it outlines something, such as a button or a table.
	border []bool
}

func findMarks(p picture) marks {
	w, h := p.Rect.Dx(), p.Rect.Dy()
	edge := make([]bool, w*h)
	for y := range h - 1 {
		for i := y * w; i < (y+1)*w-1; i++ {
			c, right, below := p.pixel(i), p.pixel(i+1), p.pixel(i+w)
			edge[i] = (c != right && c.distance(right) >= edgeStep) || (c != below && c.distance(below) >= edgeStep)
		}
	}
	freeDescenders(p, edge)
	m := marks{regions: findRegions(p.Rect, func(i int) bool { return edge[i] }, func(_, to int) bool { return edge[to] })}
	m.border = make([]bool, len(m.boxes))
	var rings, glyphs []int
	for id := range m.boxes {
		box := m.inked(id)
		if box.Empty() {
			continue
		}
		if m.border[id] = m.outlines(p, id); m.border[id] {
			continue
		}
		if m.ring(p, id) {
			rings = append(rings, id)
		} else if paper := p.at(box.Min.X-1, box.Min.Y-1); p.ink(box, paper).distance(paper) >= minInk {
			glyphs = append(glyphs, id)
		}
	}
	for _, id := range glyphs {
		if m.border[id] = m.enclosesWord(p, id, glyphs); !m.border[id] {
			m.glyphs = append(m.glyphs, m.inked(id))
		}
	}
	// A ring is a letter if it stands beside letters of about its own size.
	var letters []image.Rectangle
	for _, id := range rings {
		box := m.boxes[id]
		m.border[id] = !slices.ContainsFunc(m.glyphs, func(glyph image.Rectangle) bool {
			return !glyph.In(box) && follow(box, glyph) && 10*glyph.Dy() >= 7*box.Dy()
		})
		if !m.border[id] {
			letters = append(letters, box)
		}
	}
	m.glyphs = append(m.glyphs, letters...)
	return m
}

// inked returns a region's ink. An edge lies on the pixel before the change, so the ink starts one further on.
func (m marks) inked(id int) image.Rectangle {
	return image.Rectangle{Min: m.boxes[id].Min.Add(image.Pt(1, 1)), Max: m.boxes[id].Max}
}

// outlines reports whether a region is too large, too flat or too hollow to be text.
func (m marks) outlines(p picture, id int) bool {
	box := m.boxes[id]
	w, h := box.Dx(), box.Dy()
	switch {
	case h > p.px(maxTextHeight):
		return true
	case h <= p.px(minTextHeight):
		return w >= p.px(24)
	case h >= p.px(boxDepth) && m.ruled(p, id, max(p.px(40), 4*h/3)):
		// Boxes that touch make one region of any shape.
		return true
	case 2*w >= 3*h && w >= p.px(20):
		// Letters cross the middle of their line in most columns; an outline only at its ends and dividers.
		crossed := 0
		for x := box.Min.X + h/4; x < box.Max.X-h/4; x++ {
			if m.touches(id, image.Rect(x, box.Min.Y+h/3, x+1, box.Max.Y-h/3)) {
				crossed++
			}
		}
		if 3*crossed >= w-h/2 {
			return false
		}
		straight := max(w-h-2, w/2)
		top, bottom := m.longestRun(id, box.Min.Y, box.Min.Y+h/4+1) >= straight, m.longestRun(id, box.Max.Y-h/4-1, box.Max.Y) >= straight
		// A pale outline may lack a side. So does an underline that letters touch, but the other letters are just as high.
		lid := image.Rect(box.Min.X+h/2, box.Min.Y, box.Max.X-h/2, box.Min.Y+p.px(2)+1)
		return (top && (bottom || !m.touchesAny(lid.Add(image.Pt(0, h-lid.Dy()))))) || (bottom && !m.touchesAny(lid))
	}
	return false
}

// enclosesWord reports whether a region has a word inside it, in one piece or in letters. The holes of letters
// are narrower, or have the region's own strokes between them.
func (m marks) enclosesWord(p picture, id int, glyphs []int) bool {
	wide := func(box image.Rectangle) bool { return box.Dx() >= max(2*box.Dy(), p.px(22)) }
	inside := m.boxes[id].Inset(1)
	if inside.Dx() < p.px(22) || inside.Dy() < p.px(10) {
		return false
	}
	var content image.Rectangle
	for _, glyph := range glyphs {
		if box := m.boxes[glyph]; box.In(inside) {
			if wide(box) {
				return true
			}
			content = content.Union(box)
		}
	}
	return wide(content) && !m.touches(id, content)
}

// ring reports whether a region may be a square or round button with something in it. It may be a large O as well.
func (m marks) ring(p picture, id int) bool {
	box := m.boxes[id]
	side := min(box.Dx(), box.Dy())
	return side >= p.px(18) && !m.touches(id, box.Inset(side/5+1)) && m.touchesAny(box.Inset(side/3)) && m.surrounds(id, centre(box))
}

// longestRun returns a region's longest unbroken stretch in the rows from top up to bottom.
func (m marks) longestRun(id, top, bottom int) (longest int) {
	for y := top; y < bottom; y++ {
		run := 0
		for x := m.boxes[id].Min.X; x < m.boxes[id].Max.X; x++ {
			if run++; m.at(x, y) != id {
				run = 0
			}
			longest = max(longest, run)
		}
	}
	return longest
}

// ruled reports whether the upper half of a region has a stretch of one colour that is so long. The edges of letters may
// run into each other, but their colours vary.
func (m marks) ruled(p picture, id, length int) bool {
	box := m.boxes[id]
	for y := box.Min.Y; y <= box.Min.Y+box.Dy()/2; y++ {
		run := 0
		for x := box.Min.X; x < box.Max.X; x++ {
			if run++; m.at(x, y) != id || p.at(x, y) != p.at(x-1, y) || p.at(x, y+1) != p.at(x-1, y+1) {
				run = 0
			}
			if run >= length {
				return true
			}
		}
	}
	return false
}

// surrounds reports whether a region lies on all four sides of a point.
func (m marks) surrounds(id int, c image.Point) bool {
	box := m.boxes[id]
	return m.touches(id, image.Rect(c.X, box.Min.Y, c.X+1, c.Y)) && m.touches(id, image.Rect(c.X, c.Y, c.X+1, box.Max.Y)) &&
		m.touches(id, image.Rect(box.Min.X, c.Y, c.X, c.Y+1)) && m.touches(id, image.Rect(c.X, c.Y, box.Max.X, c.Y+1))
}

// divided reports whether a border runs between two boxes that stand side by side.
func (m marks) divided(a, b image.Rectangle) bool {
	y := (max(a.Min.Y, b.Min.Y) + min(a.Max.Y, b.Max.Y)) / 2
	for x := min(a.Max.X, b.Max.X); x < max(a.Min.X, b.Min.X); x++ {
		if m.border[m.at(x, y)] {
			return true
		}
	}
	return false
}
