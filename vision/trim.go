package vision

import (
	"image"
	"slices"
)

// withoutIcons drops a caret, a check box or an icon before a line, and a dropdown's arrow after it.
// Tesseract would read them as letters. The tests are strict, as dropping a word would make another label.
func withoutIcons(p picture, l *line) *line {
	text := trimIcons(p, l)
	text.extent = l.box
	return text
}

func trimIcons(p picture, l *line) *line {
	if len(l.glyphs) < 2 {
		return l
	}
	if caret, rest := l.glyphs[0], newLine(l.glyphs[1:]); caret.Dx() <= p.px(1.6) && caret.Min.Y < rest.box.Min.Y && caret.Max.Y > baseline(p, rest.box)+1 {
		return trimIcons(p, rest)
	}
	words := l.split(max(l.box.Dy()/5, 2))
	if len(words) < 2 {
		return l
	}
	first, last := words[0], words[len(words)-1]
	// No word is square and reaches both above the rest and below its baseline.
	if icon, rest := first.box, newLine(l.glyphs[len(first.glyphs):]); 8*abs(icon.Dx()-icon.Dy()) <= icon.Dy() &&
		slices.Contains(first.glyphs, icon) && icon.Min.Y < rest.box.Min.Y && icon.Max.Y > baseline(p, rest.box) {
		return trimIcons(p, rest)
	}
	// No word is one low, wide glyph that floats above the baseline and is pointed below.
	if arrow, rest := last.box, newLine(l.glyphs[:len(l.glyphs)-len(last.glyphs)]); len(last.glyphs) == 1 &&
		4*arrow.Dx() >= 5*arrow.Dy() && arrow.Min.Y > rest.box.Min.Y && arrow.Max.Y <= baseline(p, rest.box) && pointed(p, arrow) {
		rest.arrow = true
		return rest
	}
	return l
}

// pointed reports whether a glyph is one spot in the middle of its lowest rows.
func pointed(p picture, glyph image.Rectangle) bool {
	ink := p.blackOnWhite(glyph)
	dark := func(x int) bool { return min(ink.GrayAt(x, glyph.Max.Y-1).Y, ink.GrayAt(x, glyph.Max.Y-2).Y) < 128 }
	for x := range glyph.Dx()/4 + 1 {
		if dark(glyph.Min.X+x) || dark(glyph.Max.X-1-x) {
			return false
		}
	}
	return dark(centre(glyph).X)
}

// inkPerRow returns the share of each row that is ink.
func inkPerRow(text *image.Gray) []float64 {
	shares := make([]float64, text.Rect.Dy())
	for i, value := range text.Pix {
		shares[i/text.Stride] += float64(255-value) / 255 / float64(text.Stride)
	}
	return shares
}

// baseline returns the first row under the bodies of a box's letters, where only descenders are left.
func baseline(p picture, box image.Rectangle) int {
	text := p.blackOnWhite(box)
	shares := inkPerRow(text)
	row := len(shares)
	for row > 0 && shares[row-1] < 0.4*slices.Max(shares) {
		row--
	}
	return text.Rect.Min.Y + row
}

// withoutUnderline erases an underline that descenders have joined to the text. They keep the parts that cross it.
func withoutUnderline(text *image.Gray) *image.Gray {
	shares := inkPerRow(text)
	h := len(shares)
	low := h * 2 / 3
	peak := low + slices.Index(shares[low:], slices.Max(shares[low:]))
	top, bottom := peak, peak
	for top > low && shares[top-1] > 0.3 {
		top--
	}
	for bottom < h-1 && shares[bottom+1] > 0.3 {
		bottom++
	}
	// The feet of serif letters fill a row as well, but have no gap above them.
	if shares[peak] < 0.55 || shares[top-1] > 0.2 || text.Stride < 3*h/2 {
		return text
	}
	for y := top; y <= bottom; y++ {
		for x := range text.Stride {
			text.Pix[y*text.Stride+x] = text.Pix[(top-1)*text.Stride+x]
		}
	}
	return text
}
