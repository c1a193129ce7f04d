package vision

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/healfix/healfix/runtime/ocr/wire"
)

// readings is a Recognizer that gives its answers in turn. Package ocr's tests use the real Tesseract.
type readings struct {
	texts []string
	next  int
}

func (r *readings) Recognize(*image.Gray, []string) (string, float64, error) {
	r.next++
	return r.texts[(r.next-1)%len(r.texts)], 0.9, nil
}

func queryFor(t *testing.T, screen image.Image, text string) wire.Query {
	t.Helper()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, screen); err != nil {
		t.Fatal(err)
	}
	return wire.Query{PNG: encoded.Bytes(), Scale: 1, Areas: []image.Rectangle{screen.Bounds()}, Wanted: []wire.Wanted{{Text: text}}}
}

// written returns a white screen with black text, whose baseline starts at 40, 40.
func written(text string) *image.Gray {
	screen := image.NewGray(image.Rect(0, 0, 200, 120))
	draw.Draw(screen, screen.Rect, image.White, image.Point{}, draw.Src)
	(&font.Drawer{Dst: screen, Src: image.Black, Face: basicfont.Face7x13, Dot: fixed.P(40, 40)}).DrawString(text)
	return screen
}

func sure(t *testing.T, query wire.Query, texts ...string) bool {
	t.Helper()
	matches, err := Find(&readings{texts: texts}, query)
	if err != nil {
		t.Fatal(err)
	}
	return len(matches[0]) == 1 && matches[0][0].Confidence > 0
}

func TestReadingsVote(t *testing.T) {
	query := queryFor(t, written("Lock"), "Lock")
	for texts, want := range map[string]bool{
		"Lock": true, "Lcck Lock Lock Lock Lock": true,
		"Look": false, "Lock Look Look Look Look": false, "Lock Look": false, "Lock Lcck Lack Leck Lick": false,
	} {
		if got := sure(t, query, strings.Fields(texts)...); got != want {
			t.Errorf("read as %s: sure is %v, want %v", texts, got, want)
		}
	}
}

func TestLabelThatLostItsStartIsNotSure(t *testing.T) {
	for text, want := range map[string]bool{"  lock": true, "Unlock": false} {
		// A tall bar runs through the first two letters, and makes them part of itself.
		screen := written(text)
		draw.Draw(screen, image.Rect(38, 5, 49, 115), image.Black, image.Point{}, draw.Src)
		draw.Draw(screen, image.Rect(53, 20, 200, 50), image.White, image.Point{}, draw.Src)
		draw.Draw(screen, image.Rect(57, 20, 200, 50), written(text), image.Pt(54, 20), draw.Src)
		if got := sure(t, queryFor(t, screen, "lock"), "lock"); got != want {
			t.Errorf("%q: sure is %v, want %v", text, got, want)
		}
	}
}

func TestBadQueries(t *testing.T) {
	for want, query := range map[string]wire.Query{
		"screenshot":     {PNG: []byte("not a picture")},
		"over the limit": queryFor(t, image.NewPaletted(image.Rect(0, 0, 8000, 5001), color.Palette{color.White}), "Lock"),
		"ocr_patterns":   {Wanted: []wire.Wanted{{Text: "(", Pattern: true}}},
	} {
		if _, err := Find(&readings{}, query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// Shapes at the screen's edges and of odd sizes must not make the geometry step outside the picture.
func TestMatchesStayOnAnyScreen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		screen := image.NewGray(image.Rect(0, 0, 1+random.IntN(160), 1+random.IntN(90)))
		for range random.IntN(40) {
			box := image.Rect(0, 0, 1+random.IntN(1+random.IntN(120)), 1+random.IntN(24)).Add(image.Pt(random.IntN(170)-10, random.IntN(100)-10))
			draw.Draw(screen, box, image.NewUniform(color.Gray{Y: uint8(random.IntN(256))}), image.Point{}, draw.Src)
		}
		query := queryFor(t, screen, "Lock")
		query.Scale, query.Fields = []float64{0.25, 0.5, 1, 2}[random.IntN(4)], true
		matches, err := Find(&readings{texts: []string{"Lock"}}, query)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range matches[0] {
			if !match.Box.In(screen.Rect) {
				t.Fatalf("a match at %v is outside %v", match.Box, screen.Rect)
			}
		}
	}
}
