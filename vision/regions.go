package vision

import "image"

// regions divides a picture into connected sets of pixels.
type regions struct {
	bounds image.Rectangle
	// owner is, for each pixel, its region's index in boxes and sizes. Region 0 holds the pixels left out.
	owner []int32
	boxes []image.Rectangle
	sizes []int
}

// findRegions floods from each pixel that seed accepts, across the neighbours that joined accepts.
func findRegions(bounds image.Rectangle, seed func(i int) bool, joined func(from, to int) bool) *regions {
	w, h := bounds.Dx(), bounds.Dy()
	r := &regions{bounds: bounds, owner: make([]int32, w*h), boxes: []image.Rectangle{{}}, sizes: []int{0}}
	var stack []int
	for start := range r.owner {
		if r.owner[start] != 0 || !seed(start) {
			continue
		}
		id, size := int32(len(r.boxes)), 0
		box := image.Rectangle{Min: bounds.Max}
		visit := func(from, to int, inside bool) {
			if inside && r.owner[to] == 0 && joined(from, to) {
				r.owner[to] = id
				stack = append(stack, to)
			}
		}
		r.owner[start], stack = id, append(stack, start)
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			stack, size = stack[:len(stack)-1], size+1
			x, y := i%w, i/w
			box.Min = image.Pt(min(box.Min.X, x), min(box.Min.Y, y))
			box.Max = image.Pt(max(box.Max.X, x+1), max(box.Max.Y, y+1))
			visit(i, i-w, y > 0)
			visit(i, i+w, y < h-1)
			visit(i, i-1, x > 0)
			visit(i, i+1, x < w-1)
		}
		r.boxes, r.sizes = append(r.boxes, box), append(r.sizes, size)
	}
	return r
}

// at returns the region of a pixel; 0 outside the picture.
func (r *regions) at(x, y int) int {
	if !image.Pt(x, y).In(r.bounds) {
		return 0
	}
	return int(r.owner[y*r.bounds.Dx()+x])
}

// touches reports whether a region has a pixel in a box.
func (r *regions) touches(id int, box image.Rectangle) bool {
	return r.anyPixel(box, func(owner int) bool { return owner == id })
}

func (r *regions) touchesAny(box image.Rectangle) bool {
	return r.anyPixel(box, func(owner int) bool { return owner != 0 })
}

func (r *regions) anyPixel(box image.Rectangle, accept func(owner int) bool) bool {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if accept(r.at(x, y)) {
				return true
			}
		}
	}
	return false
}

func centre(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Div(2) }

// overlapX and overlapY are negative by the size of a gap.
func overlapX(a, b image.Rectangle) int { return min(a.Max.X, b.Max.X) - max(a.Min.X, b.Min.X) }
func overlapY(a, b image.Rectangle) int { return min(a.Max.Y, b.Max.Y) - max(a.Min.Y, b.Min.Y) }

func abs(n int) int { return max(n, -n) }
