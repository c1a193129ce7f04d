package ocr

import (
	"bytes"
	"context"
	"crypto/sha256"
	"image"
	"image/draw"
	"image/png"
	"math"
	"time"

	"github.com/healfix/healfix/runtime/browser"
)

// A screen is a screenshot of the viewport.
type screen struct {
	png []byte
	// scale is the number of its pixels to a CSS pixel.
	scale float64
}

func capture(ctx context.Context, page browser.Page, viewport browser.Rect) (screen, error) {
	deadline, _ := ctx.Deadline()
	left := time.Until(deadline)
	if left < time.Millisecond {
		return screen{}, errTimeout
	}
	shot, err := page.Screenshot(browser.Shot{Timeout: left})
	if err != nil {
		if time.Until(deadline) <= 0 {
			err = errTimeout
		}
		return screen{}, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(shot))
	return screen{shot, float64(size.Width) / viewport.W}, err
}

func (s screen) toPixels(r browser.Rect) image.Rectangle {
	scaled := func(css float64) int { return int(math.Round(css * s.scale)) }
	return image.Rect(scaled(r.X), scaled(r.Y), scaled(r.X+r.W), scaled(r.Y+r.H))
}

func (s screen) toCSS(r image.Rectangle) browser.Rect {
	return browser.Rect{X: float64(r.Min.X) / s.scale, Y: float64(r.Min.Y) / s.scale, W: float64(r.Dx()) / s.scale, H: float64(r.Dy()) / s.scale}
}

// A look is equal for two screenshots that have the same pixels in a box.
type look [sha256.Size]byte

func (s screen) look(box browser.Rect) (look, error) {
	whole, err := png.Decode(bytes.NewReader(s.png))
	if err != nil {
		return look{}, err
	}
	part := image.NewRGBA(s.toPixels(box))
	draw.Draw(part, part.Rect, whole, part.Rect.Min, draw.Src)
	return sha256.Sum256(part.Pix), nil
}

func middle(r browser.Rect) (x, y float64) { return r.X + r.W/2, r.Y + r.H/2 }

// holdsMiddle reports whether the middle of inner lies in outer.
func holdsMiddle(outer, inner browser.Rect) bool {
	x, y := middle(inner)
	return outer.X <= x && x < outer.X+outer.W && outer.Y <= y && y < outer.Y+outer.H
}
