package vision

import (
	"image"
	"math"
	"slices"
)

// A picture is a screenshot, whose top left corner is at 0, 0.
type picture struct {
	*image.RGBA
	scale float64
}

// px converts CSS pixels to the picture's.
func (p picture) px(css float64) int { return int(math.Round(css * p.scale)) }

type colour [3]uint8

// pixel returns the colour of the i-th pixel, counting row by row.
func (p picture) pixel(i int) colour { return colour(p.Pix[4*i:]) }

// at returns the colour of the nearest pixel.
func (p picture) at(x, y int) colour {
	w, h := p.Rect.Dx(), p.Rect.Dy()
	return p.pixel(min(max(y, 0), h-1)*w + min(max(x, 0), w-1))
}

// distance is the largest difference in any channel.
func (c colour) distance(d colour) int {
	r, g, b := int(c[0])-int(d[0]), int(c[1])-int(d[1]), int(c[2])-int(d[2])
	return max(r, -r, g, -g, b, -b)
}

// grey allows for the slight tint of the greys in common palettes.
func (c colour) grey() bool { return max(c[0], c[1], c[2])-min(c[0], c[1], c[2]) < 24 }

// contrast is WCAG's ratio, from 1 to 21.
func (c colour) contrast(d colour) float64 {
	luminance := func(c colour) (sum float64) {
		for i, weight := range [3]float64{0.2126, 0.7152, 0.0722} {
			sum += weight * math.Pow(float64(c[i])/255, 2.2)
		}
		return sum + 0.05
	}
	a, b := luminance(c), luminance(d)
	return max(a, b) / min(a, b)
}

// paper returns the colour around a box, and the share of the box's outline that is close to it.
func (p picture) paper(box image.Rectangle) (paper colour, evenness float64) {
	var outline []colour
	for x := box.Min.X - 1; x <= box.Max.X; x++ {
		outline = append(outline, p.at(x, box.Min.Y-1), p.at(x, box.Max.Y))
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		outline = append(outline, p.at(box.Min.X-1, y), p.at(box.Max.X, y))
	}
	slices.SortFunc(outline, func(a, b colour) int {
		return int(a[0]) + int(a[1]) + int(a[2]) - int(b[0]) - int(b[1]) - int(b[2])
	})
	paper = outline[len(outline)/2]
	for _, c := range outline {
		if c.distance(paper) <= 2*edgeStep {
			evenness += 1 / float64(len(outline))
		}
	}
	return paper, evenness
}

// ink returns the colour in a box that is furthest from the paper.
func (p picture) ink(box image.Rectangle, paper colour) colour {
	ink := paper
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if c := p.at(x, y); c.distance(paper) > ink.distance(paper) {
				ink = c
			}
		}
	}
	return ink
}

// faded reports whether the text in a box is grey on grey. Browsers draw disabled controls at a contrast of
// about 2. Thin type never reaches its full colour, so a higher limit would catch small enabled text.
func (p picture) faded(box image.Rectangle) bool {
	paper, _ := p.paper(box)
	ink := p.ink(box, paper)
	return paper.grey() && ink.grey() && ink.contrast(paper) < 2.2
}

// pale reports whether the text in a box is as light as a placeholder, whose contrast browsers keep near 4.5.
func (p picture) pale(box image.Rectangle) bool {
	paper, _ := p.paper(box)
	return p.ink(box, paper).contrast(paper) < 7
}

// blackOnWhite returns a box's text with its paper as white and its ink as black, whatever their colours.
func (p picture) blackOnWhite(box image.Rectangle) *image.Gray {
	paper, _ := p.paper(box)
	ink := p.ink(box, paper)
	// Paper that is not quite even, as in a gradient or a JPEG, stays white.
	const grain = 0.08
	out := image.NewGray(box.Inset(-1))
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for x := out.Rect.Min.X; x < out.Rect.Max.X; x++ {
			along, length := 0.0, 1.0
			for i, value := range p.at(x, y) {
				towardsInk := float64(ink[i]) - float64(paper[i])
				along += towardsInk * (float64(value) - float64(paper[i]))
				length += towardsInk * towardsInk
			}
			out.Pix[out.PixOffset(x, y)] = uint8(255 * (1 - min(max((along/length-grain)/(1-grain), 0), 1)))
		}
	}
	return out
}

// sameInk reports whether a box holds the same shapes in two pictures, though a hover may have recoloured them.
func sameInk(a, b picture, box image.Rectangle) bool {
	first, second := a.blackOnWhite(box).Pix, b.blackOnWhite(box).Pix
	changed := 0
	for i := range first {
		if d := int(first[i]) - int(second[i]); max(d, -d) > 128 {
			changed++
		}
	}
	return changed*50 < len(first)
}
