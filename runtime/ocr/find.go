package ocr

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/ocr/wire"
)

const (
	// maxTextLength is far above any label's. A longer text is prose, which is never a target.
	maxTextLength = 200
	// maxStops is how many surfaces outside the viewport are visited.
	maxStops = 8
)

// Find returns the target of the first text that is on the screen. It sends the page no input.
// A text with two matches ends the search, as a later text could only pick one of them by chance.
func Find(r Request) (Target, error) {
	if _, err := helperPath(); err != nil {
		return Target{}, err
	}
	ctx, cancel := r.limit()
	defer cancel()
	s := &search{Request: r, wanted: r.wanted()}
	if len(s.wanted) == 0 {
		return Target{}, fmt.Errorf("%w: there is no text to look for", ErrNotFound)
	}
	target, err := s.look(ctx)
	if errors.Is(err, ErrNotFound) && r.Scroll && r.Within == nil && ctx.Err() == nil {
		if elsewhere, tourErr := s.tour(ctx); !errors.Is(tourErr, ErrNotFound) {
			return elsewhere, tourErr
		}
	}
	for attempt := 1; attempt < r.Settings.OCRAttempts && errors.Is(err, ErrNotFound) && pause(ctx); attempt++ {
		// The earlier reason says more than that time ran out.
		if again, againErr := s.look(ctx); !errors.Is(againErr, errTimeout) {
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
	// asked and matches are the last query and its answer, which hold for as long as the screen stays the same.
	asked   wire.Query
	matches [][]wire.Match
}

// look reads the screen as it is now.
func (s *search) look(ctx context.Context) (Target, error) {
	var err error
	if s.survey, err = surveyPage(s.Page); err != nil {
		return Target{}, err
	}
	areas := s.areas()
	if len(areas) == 0 {
		return Target{}, fmt.Errorf("%w: no canvas, image or closed shadow root is on the screen", ErrNotFound)
	}
	shot, err := capture(ctx, s.Page, s.survey.viewport)
	if err != nil {
		return Target{}, err
	}
	query := s.query(shot, areas...)
	query.Wanted, query.Fields = s.wanted, s.Action != Click
	if !bytes.Equal(query.PNG, s.asked.PNG) || !slices.Equal(query.Areas, s.asked.Areas) {
		matches, err := ask(ctx, query)
		if err != nil {
			return Target{}, err
		}
		s.asked, s.matches = query, matches
	}

	var reasons []string
	for i, matches := range s.matches {
		target, err := s.choose(shot, matches, s.Action)
		var refusal refusal
		if errors.As(err, &refusal) {
			reasons = append(reasons, fmt.Sprintf("%q %s", s.wanted[i].Text, refusal))
			if refusal == absent {
				continue
			}
			// The control is there and cannot be used. A later text could only find a different one.
			break
		}
		if errors.Is(err, ErrAmbiguous) {
			err = fmt.Errorf("%w for %q", err, s.wanted[i].Text)
		}
		target.wanted, target.seen = s.wanted[i], shot.png
		return target, err
	}
	return Target{}, fmt.Errorf("%w: %s", ErrNotFound, strings.Join(reasons, "; "))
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

// tour scrolls to one surface after another, and stays at the first that has a match.
func (s *search) tour(ctx context.Context) (target Target, err error) {
	frames := s.survey.frames
	stops := make([]int, len(frames))
	for i, f := range frames {
		defer f.forget()
		// A frame that has gone has no stops.
		_ = f.run("plan tour", nil, &stops[i])
	}
	visited := 0
	err = ErrNotFound
	for i, f := range frames {
		for stop := 0; stop < stops[i] && visited < maxStops && errors.Is(err, ErrNotFound) && ctx.Err() == nil; stop++ {
			visited++
			if f.run("visit", map[string]any{"stop": stop}, nil) == nil {
				target, err = s.look(ctx)
			}
		}
	}
	if err != nil && visited > 0 {
		for _, f := range frames {
			_ = f.run("go back", nil, nil)
		}
	}
	return target, err
}
