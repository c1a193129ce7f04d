// Package vision finds labels on a screenshot: an image and wanted texts go in, boxes come out.
//
// Tesseract reads a raw screenshot badly, so this package finds the lines of text itself, and hands each
// over alone, enlarged and as black on white. Only tesseract.go needs cgo, and the build tag "tesseract".
package vision

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"

	"golang.org/x/image/draw"

	"github.com/healfix/healfix/runtime/ocr/wire"
)

// A Recognizer reads one line of black text on white. Its confidence runs from 0 to 1.
type Recognizer interface {
	Recognize(line *image.Gray, languages []string) (text string, confidence float64, err error)
}

// maxPixels admits an 8K screen.
const maxPixels = 40_000_000

// Find returns the matches of each wanted text, in the query's order.
func Find(recognizer Recognizer, query wire.Query) ([][]wire.Match, error) {
	wanted, err := compile(query.Wanted)
	if err != nil {
		return nil, err
	}
	picture, err := decode(query.PNG, query.Scale)
	if err != nil {
		return nil, err
	}
	s := newScene(picture, recognizer, query.Languages)
	candidates, err := s.candidates(query, wanted)
	if err != nil {
		return nil, err
	}
	matches := make([][]wire.Match, len(wanted))
	for _, l := range candidates {
		for i, w := range wanted {
			match, ok := s.match(l, w, query.List)
			if !ok {
				continue
			}
			match.Bare = !s.snug(l, match.Box)
			if query.Fields {
				match.Fields = s.fieldsOf(l)
			} else if !query.List && match.Bare && s.heads(l, match) {
				continue
			}
			matches[i] = append(matches[i], match)
		}
	}
	return matches, s.err
}

// A scene is a screenshot and what has been worked out about it so far.
type scene struct {
	picture
	recognizer Recognizer
	languages  []string
	marks      marks
	lines      []*line
	panels     *regions
	// err is the recognizer's first error, after which every line reads as blank.
	err error
}

func newScene(p picture, recognizer Recognizer, languages []string) *scene {
	s := &scene{picture: p, recognizer: recognizer, languages: languages, marks: findMarks(p)}
	s.lines = findLines(p, s.marks)
	return s
}

// candidates returns the lines that are worth reading, each cut into its separate labels.
func (s *scene) candidates(query wire.Query, wanted []want) ([]*line, error) {
	var before picture
	if query.Before != nil {
		var err error
		if before, err = decode(query.Before, query.Scale); err != nil {
			return nil, err
		}
	}
	var all, candidates []*line
	for _, l := range s.lines {
		fits := func(w want) bool { return w.couldFill(l) }
		if !slices.ContainsFunc(query.Areas, l.box.Overlaps) || !slices.ContainsFunc(wanted, fits) ||
			(query.Before != nil && sameInk(before, s.picture, l.box)) {
			all = append(all, l)
			continue
		}
		labels := s.separate(l)
		all, candidates = append(all, labels...), append(candidates, labels...)
	}
	s.lines = all
	return candidates, nil
}

func decode(data []byte, scale float64) (picture, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return picture{}, fmt.Errorf("screenshot: %w", err)
	}
	if size.Width*size.Height > maxPixels {
		return picture{}, fmt.Errorf("a screenshot of %d×%d is over the limit of %d pixels", size.Width, size.Height, maxPixels)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return picture{}, fmt.Errorf("screenshot: %w", err)
	}
	rgba := image.NewRGBA(decoded.Bounds())
	draw.Draw(rgba, rgba.Rect, decoded, image.Point{}, draw.Src)
	return picture{rgba, scale}, nil
}
