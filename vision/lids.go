package vision

import "slices"

// freeDescenders cuts the edges that join a label to the box below it, as a descender that touches a field does.
// The label would otherwise become part of the box's border.
func freeDescenders(p picture, edge []bool) {
	w, h := p.Rect.Dx(), p.Rect.Dy()
	for y := 2; y < h-p.px(lidDepth); y++ {
		for start, end := y*w, y*w; start < (y+1)*w; start = end {
			for end < (y+1)*w && p.pixel(end) == p.pixel(start) {
				end++
			}
			if !isLid(p, edge, start, end) {
				continue
			}
			// The lid's edge moves down a row, onto the box itself, and keeps its ends.
			for i := start; i < end; i++ {
				edge[i-w], edge[i] = edge[i-w] && !edge[i-2*w], true
			}
		}
	}
}

// A lid is wider than any letter's bar, and has a side that is deeper than any descender. Both are in CSS pixels.
const lidWidth, lidDepth = 56, 12

// isLid reports whether a run of one colour is the upper side of a box, with something touching it here and there.
func isLid(p picture, edge []bool, start, end int) bool {
	if end-start < p.px(lidWidth) {
		return false
	}
	w, edges, touches := p.Rect.Dx(), 0, 0
	for i := start; i < end; i++ {
		if edge[i-w] {
			edges++
		}
		if edge[i-2*w] {
			touches++
		}
	}
	if 4*edges < 3*(end-start) || touches == 0 || 2*touches > end-start {
		return false
	}
	// An underline has no side that goes down from its end.
	reach := min(p.px(lidDepth), w-1-(end-1)%w)
	for row := 1; row <= p.px(lidDepth); row++ {
		if !slices.Contains(edge[end+row*w-2:end+row*w+reach], true) {
			return false
		}
	}
	return true
}
