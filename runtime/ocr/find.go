package ocr

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/ocr/wire"
)

// maxTextLength is far above any label's. A longer text is prose, which is never a target.
const maxTextLength = 200

// Find returns the target of the first text that is on the screen. It sends the page no input.
// A text with two matches ends the search, as a later text could only pick one of them by chance.
func Find(r Request) (Target, error) {
	if _, err := helperPath(); err != nil {
		return Target{}, err
	}
	ctx, cancel := r.limit()
	defer cancel()
	s := newSearch(r, r.wanted())
	if len(s.wanted) == 0 {
		return Target{}, fmt.Errorf("%w: there is no text to look for", ErrNotFound)
	}
	target, err := s.attempt(ctx)
	for attempt := 1; attempt < r.Settings.OCRAttempts && errors.Is(err, ErrNotFound) && pause(ctx); attempt++ {
		// The earlier reason says more than that time ran out.
		if again, againErr := s.attempt(ctx); !errors.Is(againErr, errTimeout) {
			target, err = again, againErr
		}
	}
	return target, err
}

// wanted returns the texts and then the patterns, without blanks and repeats.
func (r Request) wanted() []wire.Wanted {
	var wanted []wire.Wanted
	for _, text := range r.Texts {
		text = strings.Join(strings.Fields(text), " ")
		repeats := func(w wire.Wanted) bool { return strings.EqualFold(w.Text, text) }
		if text != "" && len(text) <= maxTextLength && !slices.ContainsFunc(wanted, repeats) {
			wanted = append(wanted, wire.Wanted{Text: text})
		}
	}
	// An explicit target that is missing must not be replaced by whatever a pattern matches.
	if r.Direct {
		return wanted
	}
	for _, pattern := range r.Settings.OCRPatterns {
		if w := (wire.Wanted{Text: pattern, Pattern: true}); !slices.Contains(wanted, w) {
			wanted = append(wanted, w)
		}
	}
	return wanted
}

// A search is a request under way.
type search struct {
	Request
	wanted []wire.Wanted
	survey survey
	// found has the sightings of each wanted text in this attempt.
	found []sightings
	// answers saves reading a screen again that has not changed.
	answers map[[sha256.Size]byte][][]wire.Match
}

func newSearch(r Request, wanted []wire.Wanted) *search {
	return &search{Request: r, wanted: wanted, answers: map[[sha256.Size]byte][][]wire.Match{}}
}

// attempt reads the screen, and then what scrolling brings into view.
func (s *search) attempt(ctx context.Context) (Target, error) {
	s.found = make([]sightings, len(s.wanted))
	defer s.inEachFrame("forget", nil)
	if err := s.look(ctx, 0); err != nil {
		return Target{}, err
	}
	if s.Scroll && s.Within == nil {
		return s.tour(ctx)
	}
	best, err := s.verdict()
	return best.Target, err
}

// look adds what the screen shows now to what has been found.
func (s *search) look(ctx context.Context, stop int) error {
	var err error
	if s.survey, err = surveyPage(s.Page); err != nil {
		return err
	}
	areas := s.areas()
	if len(areas) == 0 {
		return nil
	}
	shot, err := capture(ctx, s.Page, s.survey.viewport)
	if err != nil {
		return err
	}
	query := s.query(shot, areas...)
	query.Wanted, query.Fields = s.wanted, s.Action != Click
	key := sha256.Sum256(append(fmt.Append(nil, areas), shot.png...))
	if s.answers[key] == nil {
		if s.answers[key], err = ask(ctx, query); err != nil {
			return err
		}
	}
	for i, matches := range s.answers[key] {
		here, err := s.sight(shot, matches, s.Action)
		if err != nil {
			return err
		}
		for _, sighting := range here {
			sighting.wanted, sighting.seen, sighting.stop = s.wanted[i], shot.png, stop
			s.found[i].add(sighting)
		}
	}
	return nil
}

// verdict returns the place of the first text that has been found.
func (s *search) verdict() (sighting, error) {
	var reasons []string
	for i, found := range s.found {
		best, err := found.sole()
		if err == nil {
			return best, nil
		}
		if errors.Is(err, ErrAmbiguous) {
			return sighting{}, fmt.Errorf("%w for %q", err, s.wanted[i].Text)
		}
		reasons = append(reasons, fmt.Sprintf("%q %s", s.wanted[i].Text, err))
		// If the control is there and cannot be used, a later text could only find a different one.
		if !errors.Is(err, absent) {
			break
		}
	}
	return sighting{}, fmt.Errorf("%w: %s", ErrNotFound, strings.Join(reasons, "; "))
}

func (r Request) query(shot screen, areas ...browser.Rect) wire.Query {
	query := wire.Query{PNG: shot.png, Scale: shot.scale, Languages: r.Settings.OCRLanguages}
	for _, area := range areas {
		query.Areas = append(query.Areas, shot.toPixels(area))
	}
	return query
}

// areas returns the parts of the viewport where the text can be.
func (s *search) areas() []browser.Rect {
	// The label of a drawn field may be ordinary text, to its left or above it.
	const left, above = 360, 64
	surfaces := s.survey.surfaces
	if s.Direct {
		surfaces = []browser.Rect{s.survey.viewport}
	}
	css := screen{scale: 1}
	visible := css.toPixels(s.survey.viewport)
	if s.Within != nil {
		visible = visible.Intersect(css.toPixels(*s.Within))
	}
	var areas []browser.Rect
	for _, surface := range surfaces {
		area := css.toPixels(surface).Intersect(visible)
		if area.Empty() {
			continue
		}
		if s.Action != Click {
			area.Min = area.Min.Sub(image.Pt(left, above))
		}
		areas = append(areas, css.toCSS(area))
	}
	return areas
}
