package vision

import (
	"image"
	"slices"

	"github.com/healfix/healfix/runtime/ocr/wire"
)

// fieldsOf returns the field that a label is written in, or else the nearest to its right and the nearest below it.
func (s *scene) fieldsOf(label *line) []wire.Field {
	h := label.box.Dy()
	boxes := s.boxes(h)
	right := s.nearest(label, boxes, func(box image.Rectangle) (image.Rectangle, bool) {
		between := image.Rect(label.box.Max.X, label.box.Min.Y, box.Min.X, label.box.Max.Y)
		return between, box.Min.X >= label.box.Max.X && between.Dx() <= s.px(320) && level(label.box, box)
	})
	below := s.nearest(label, boxes, func(box image.Rectangle) (image.Rectangle, bool) {
		between := image.Rect(label.box.Min.X, label.box.Max.Y, label.box.Max.X, box.Min.Y)
		return between, over(label.box, box)
	})
	// A field that has a label of its own on its other side is not this label's.
	// Text that is far to the left may be a menu, so it counts only if this label has another field.
	reach := 4 * h
	if !right.Empty() {
		reach = s.px(320)
	}
	if s.labelledFromLeft(below, boxes, reach) {
		below = image.Rectangle{}
	}
	if s.labelledFromAbove(right, boxes) {
		right = image.Rectangle{}
	}

	chosen := []image.Rectangle{right, below}
	// Text in a box that is no higher than a few lines is a placeholder, a value or a caption; it labels nothing else.
	own := s.panels.boxes[s.panel(label)]
	holdsOthers := slices.ContainsFunc(boxes, func(box image.Rectangle) bool { return box != own && box.In(own) })
	if slices.Contains(boxes, own) && !holdsOthers && label.box.In(own) && len(s.words(own)) == 1 {
		// A placeholder is paler than a value. A dropdown that has no label goes by what it shows.
		if !s.pale(label.box) && (!s.dropdown(own) || s.labelledFromLeft(own, boxes, 4*h) || s.labelledFromAbove(own, boxes)) {
			return nil
		}
		chosen = []image.Rectangle{own}
	}
	var fields []wire.Field
	for _, box := range chosen {
		if !box.Empty() && !s.button(box) {
			fields = append(fields, wire.Field{Box: box, Empty: len(s.linesIn(box)) == 0})
		}
	}
	return fields
}

// labelledFromLeft reports whether bare text ends within reach of a box's left side.
func (s *scene) labelledFromLeft(box image.Rectangle, boxes []image.Rectangle, reach int) bool {
	return s.anyLine(func(l image.Rectangle) bool {
		return l.Max.X <= box.Min.X && box.Min.X-l.Max.X <= reach && level(l, box) && !inField(l, box, boxes)
	})
}

// labelledFromAbove reports whether bare text stands flush over a box, and is no hint that hangs from the field before.
func (s *scene) labelledFromAbove(box image.Rectangle, boxes []image.Rectangle) bool {
	return s.anyLine(func(l image.Rectangle) bool {
		gap := box.Min.Y - l.Max.Y
		return over(l, box) && abs(box.Min.X-l.Min.X) <= s.px(8) && !inField(l, box, boxes) &&
			!slices.ContainsFunc(boxes, func(other image.Rectangle) bool {
				return overlapX(other, l) > 0 && other.Max.Y <= l.Min.Y && l.Min.Y-other.Max.Y < gap
			})
	})
}

// inField reports whether text is in one of the boxes, other than a card that holds the field too.
func inField(text, field image.Rectangle, boxes []image.Rectangle) bool {
	return slices.ContainsFunc(boxes, func(box image.Rectangle) bool { return text.In(box) && !field.In(box) })
}

// level reports whether a label is at the height of a box's middle or first line.
func level(label, box image.Rectangle) bool {
	y := centre(label).Y
	return y >= box.Min.Y && y < box.Max.Y && (y-box.Min.Y <= 3*label.Dy() || abs(y-centre(box).Y) <= label.Dy())
}

// over reports whether a label stands just above a box's left end.
func over(label, box image.Rectangle) bool {
	gap := box.Min.Y - label.Max.Y
	return gap >= -1 && gap <= 5*label.Dy()/2 && abs(box.Min.X-label.Min.X) <= 2*label.Dy()
}

func (s *scene) anyLine(accept func(image.Rectangle) bool) bool {
	return slices.ContainsFunc(s.lines, func(l *line) bool { return accept(l.box) })
}

// nearest returns the box that is placed as wanted with the least space between, unless other text is in that space.
func (s *scene) nearest(label *line, boxes []image.Rectangle, placed func(image.Rectangle) (between image.Rectangle, ok bool)) image.Rectangle {
	var best, space image.Rectangle
	for _, box := range boxes {
		if between, ok := placed(box); ok && (best.Empty() || between.Dx()+between.Dy() < space.Dx()+space.Dy()) {
			best, space = box, between
		}
	}
	if slices.ContainsFunc(s.linesIn(space), func(l *line) bool { return l != label && !strayMark(s.read(l, 0).text) }) {
		return image.Rectangle{}
	}
	return best
}

// words returns the lines in a box that are more than an arrow, an icon or a star.
func (s *scene) words(box image.Rectangle) []*line {
	return slices.DeleteFunc(s.linesIn(box), func(l *line) bool {
		return l.box.Dx() < 2*l.box.Dy() && len(l.glyphs) <= 2 && (l.box.Dy() < s.px(8) || box.Max.X-l.box.Max.X < box.Dx()/4)
	})
}

// dropdown reports whether a box has an arrow that points down.
func (s *scene) dropdown(box image.Rectangle) bool {
	return slices.ContainsFunc(s.linesIn(box), func(l *line) bool {
		return l.arrow || (len(l.glyphs) == 1 && l.box.Dx() > l.box.Dy() && l.box.Dx() < 3*l.box.Dy() && pointed(s.picture, l.box))
	})
}

// button reports whether a box looks like one: it has text on a strong colour, or in its middle. A field's text starts at one side.
func (s *scene) button(box image.Rectangle) bool {
	content := s.words(box)
	if len(content) == 0 || s.dropdown(box) {
		return false
	}
	var text image.Rectangle
	for _, l := range content {
		text = text.Union(l.box)
	}
	fill, _ := s.paper(text)
	around, _ := s.paper(box.Inset(-s.px(4)))
	offCentre := abs((text.Min.X - box.Min.X) - (box.Max.X - text.Max.X))
	// A long value nearly fills its field, so on plain paper only the very middle counts.
	if min(fill.distance(around), fill.distance(colour{255, 255, 255})) < 8 {
		return offCentre <= s.px(4)
	}
	return offCentre <= content[0].box.Dy() || (!fill.grey() && fill.distance(around) > 64 && len(s.linesIn(box)) == len(content))
}

// boxes returns the rectangles that could hold text of about a height: panels, and the space above a lone rule,
// which is all that some fields draw.
func (s *scene) boxes(height int) []image.Rectangle {
	s.findPanels()
	var panels, rules []image.Rectangle
	for id, box := range s.panels.boxes {
		switch filled := 2*s.panels.sizes[id] >= box.Dx()*box.Dy(); {
		case !filled || box.Dx() < s.px(32) || box == s.Rect:
		case box.Dy() <= s.px(3):
			rules = append(rules, box)
		case box.Dy() >= max(height, s.px(12)) && box.Dy() <= s.px(320):
			panels = append(panels, box)
		}
	}
	boxes := panels
	for _, rule := range rules {
		// The border of a box runs along a panel of its own width.
		if !slices.ContainsFunc(boxes, func(box image.Rectangle) bool {
			return overlapY(box, rule) > -s.px(4) && overlapX(box, rule) > 0 && abs(box.Dx()-rule.Dx()) <= box.Dy()+s.px(8)
		}) {
			boxes = append(boxes, image.Rect(rule.Min.X, rule.Min.Y-2*height, rule.Max.X, rule.Min.Y))
		}
	}
	return boxes
}
