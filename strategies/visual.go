package strategies

import "math"

func compareVisuals(c *comparison) {
	old, now := c.old, c.now
	if old.Box.empty() || now.Box.empty() {
		return
	}
	a, b := old.Box, now.Box
	if old.valueOnly {
		b.W = a.W // the width follows from the text
	}
	c.rate(CluePosition, positionLikeness(a, b), 0.4, "position")

	looks := (ratio(a.W, b.W) + ratio(a.H, b.H)) / 2
	about := "size"
	if old.Font != "" && now.Font != "" {
		looks = (3*looks + equal(old.Font, now.Font) + equal(old.Color, now.Color) + equal(old.Background, now.Background)) / 6
		about = "size and style"
	}
	c.rate(ClueLooks, looks, 0.6, about)
}

func (b Box) empty() bool { return b.W <= 0 || b.H <= 0 }

// offPage reports whether the box was pushed out of sight, above or left of the document.
func (b Box) offPage() bool { return b.X+b.W < 0 || b.Y+b.H < 0 }

// positionLikeness falls off with the logarithm of the distance, so that a few pixels, a block and
// a screen each count about the same step. Content added above moves things far, so height counts less.
func positionLikeness(a, b Box) float64 {
	across := min(math.Abs(float64(a.X-b.X)), math.Abs(float64(a.X-b.X)+float64(a.W-b.W)/2))
	down := math.Abs(float64(a.Y-b.Y) + float64(a.H-b.H)/2)
	// The further down an element was, the more there was above it to change.
	down /= 1 + math.Max(0, float64(min(a.Y, b.Y)))/400
	return max(0, 1-math.Log1p(math.Hypot(across, down)/20)/math.Log1p(1500/20))
}

func ratio(a, b int) float64 { return float64(min(a, b)) / float64(max(a, b)) }

func equal(a, b string) float64 {
	if a == b {
		return 1
	}
	return 0
}
