package vision

import (
	"image"
	"strings"

	"golang.org/x/image/draw"

	"github.com/healfix/healfix/runtime/ocr/wire"
)

// readHeights are the heights in pixels at which a line is read. Tesseract's slips differ from one to the next.
var readHeights = [...]int{30, 42, 22, 36, 54}

type reading struct {
	text       string
	confidence float64
}

// read returns a line's reading at the n-th of readHeights.
func (s *scene) read(l *line, n int) reading {
	for len(l.readings) <= n {
		var r reading
		if s.err == nil {
			r.text, r.confidence, s.err = s.recognizer.Recognize(enlarge(withoutUnderline(s.blackOnWhite(l.box)), readHeights[len(l.readings)]), s.languages)
		}
		l.readings = append(l.readings, r)
	}
	return l.readings[n]
}

// enlarge scales text to a height, and gives it the margin that Tesseract needs.
func enlarge(text *image.Gray, height int) *image.Gray {
	target := image.Rect(0, 0, text.Rect.Dx()*height/text.Rect.Dy(), height).Add(image.Pt(height/2, height/2))
	out := image.NewGray(target.Inset(-height / 2))
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	draw.CatmullRom.Scale(out, target, text, text.Rect, draw.Src, nil)
	return out
}

// match reports whether the label that starts at a line is, or may be, the wanted one.
func (s *scene) match(l *line, w want, list bool) (wire.Match, bool) {
	first := s.read(l, 0).text
	if !w.resembles(first) && (list || !w.startsWith(first)) {
		return wire.Match{}, false
	}
	label := []*line{l}
	if !list {
		if label = s.label(l); label == nil {
			return wire.Match{}, false
		}
	}
	match := wire.Match{Text: first, Faded: s.faded(l.box)}
	for _, part := range label {
		match.Box = match.Box.Union(part.box)
	}

	// One reading proves nothing, as a slip can turn another word into the wanted one. The readings vote,
	// until one side leads by two. Another size may also be surer of the same text.
	agree, differ, others := 0, 0, map[string]int{}
	for n := 0; n < len(readHeights) && (abs(agree-differ) < 2+min(differ, 1) || (agree > differ && match.Confidence < 0.8)); n++ {
		r := s.readAll(label, n)
		if !w.is(r.text) {
			differ++
			others[squeeze(r.text)]++
			continue
		}
		if agree++; r.confidence >= match.Confidence {
			match.Text, match.Confidence = r.text, r.confidence
		}
	}
	rival := 0
	for _, votes := range others {
		rival = max(rival, votes)
	}
	if agree < 2 || agree < 2*rival || s.ragged(l) {
		match.Confidence = 0
	}
	// A label that reads differently each time may be the twin of a match.
	return match, agree > 0 || (rival == 1 && w.resembles(first))
}

func (s *scene) readAll(label []*line, n int) reading {
	texts, confidence := make([]string, len(label)), 1.0
	for i, l := range label {
		r := s.read(l, n)
		texts[i], confidence = r.text, min(confidence, r.confidence)
	}
	return reading{strings.Join(texts, " "), confidence}
}
