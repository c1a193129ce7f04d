package vision

import "slices"

// A rule is wider than any letter's bar, and its box is deeper than any descender. Both are in CSS pixels.
const ruleWidth, boxDepth = 44, 12

// freeDescenders cuts the edges that join descenders to the border below them: that of a label's field,
// or of a tight button. Their words would otherwise become part of the border.
func freeDescenders(p picture, edge []bool) {
	w, h := p.Rect.Dx(), p.Rect.Dy()
	for y := 2; y < h-max(p.px(boxDepth), 2); y++ {
		for start, end := y*w, y*w; start < (y+1)*w; start = end {
			for end < (y+1)*w && p.pixel(end) == p.pixel(start) {
				end++
			}
			if end-start < p.px(ruleWidth) {
				continue
			}
			r := rule{p, edge, start, end}
			// The sides that rise from the ends of a floor are no descenders.
			inner := rule{p, edge, start + p.px(4), end - p.px(4)}
			switch {
			case r.touched() && r.hasSide(end-2, p.px(boxDepth), +1):
				r.free()
			case inner.touched() && !inner.crossed() && r.hasSide(end-2, p.px(4), -1) && r.hasSide(start-p.px(4), p.px(5), -1):
				inner.free()
			}
		}
	}
}

// A rule is a run of one colour in a row, by the indexes of its pixels. It may be a box's lid or floor, or an underline.
type rule struct {
	picture
	edge       []bool
	start, end int
}

// touched reports whether the rule stands out from the row above, and other edges reach it here and there.
func (r rule) touched() bool {
	w, edges, touches := r.Rect.Dx(), 0, 0
	for i := r.start; i < r.end; i++ {
		if r.edge[i-w] {
			edges++
		}
		if r.edge[i-2*w] {
			touches++
		}
	}
	return 4*edges >= 3*(r.end-r.start) && touches > 0 && 2*touches <= r.end-r.start
}

// crossed reports whether anything comes out below the rule, as descenders do under an underline.
func (r rule) crossed() bool {
	w := r.Rect.Dx()
	for i := r.start; i < r.end; i++ {
		if r.pixel(i+w) != r.pixel(r.start+w) {
			return true
		}
	}
	return false
}

// hasSide reports whether an edge goes down (+1) or up (-1) from some columns of the rule's row.
func (r rule) hasSide(from, columns, direction int) bool {
	for row := 1; row <= r.px(boxDepth); row++ {
		i := from + direction*row*r.Rect.Dx()
		if i < 0 || !slices.Contains(r.edge[i:min(i+columns+2, len(r.edge))], true) {
			return false
		}
	}
	return true
}

// free moves the rule's edge down a row wherever something touches it.
func (r rule) free() {
	w := r.Rect.Dx()
	for i := r.start; i < r.end; i++ {
		r.edge[i-w], r.edge[i] = r.edge[i-w] && !r.edge[i-2*w], true
	}
}
