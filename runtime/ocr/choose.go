package ocr

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/healfix/healfix/runtime/ocr/wire"
)

// A refusal says why a text has no target. It follows the text in a message.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	absent   refusal = "is not the whole label of any control that it may use"
	covered  refusal = "is covered or cut off"
	disabled refusal = "looks disabled"
	doubtful refusal = "may be there, but cannot be read for certain"
)

// A sighting is a place where a text was read.
type sighting struct {
	Target
	hit hit
	// stop is where a tour had scrolled to; 0 is where the page stood.
	stop int
	// objection says why the action may not go there, if it may not.
	objection error
}

// sightings are the places of one text. One with an objection still counts as a rival: it may be the one that the test means.
type sightings []sighting

// sight returns the places that the matches lead to, except those that the DOM matcher has judged.
func (r Request) sight(shot screen, matches []wire.Match, action Action) (sightings, error) {
	var found sightings
	for _, match := range matches {
		for _, target := range places(shot, match, action) {
			if r.Within != nil && !holdsMiddle(*r.Within, target.Box) {
				continue
			}
			h, err := probe(r.Page, target.Box, target.textAt(action), false)
			if err != nil {
				return nil, err
			}
			objection := r.objection(h, action)
			switch {
			case errors.Is(objection, absent):
				continue
			case objection != nil:
			case match.Faded && action == Click:
				objection = disabled
			case match.Confidence == 0:
				objection = doubtful
			case match.Confidence < r.Settings.OCRConfidence:
				objection = refusal(fmt.Sprintf("was read with confidence %.2f, below %.2f", match.Confidence, r.Settings.OCRConfidence))
			}
			found.add(sighting{Target: target, hit: h, objection: objection})
		}
	}
	return found, nil
}

// add keeps the clearest sighting of each place. A label and a placeholder may lead to one field,
// and a tour may see one control from several stops.
func (all *sightings) add(s sighting) {
	switch i := slices.IndexFunc(*all, s.samePlace); {
	case i < 0:
		*all = append(*all, s)
	case (*all)[i].objection != nil && !errors.Is((*all)[i].objection, disabled) && s.objection == nil:
		(*all)[i] = s
	}
}

func (s sighting) samePlace(other sighting) bool {
	if s.hit.Spot.Element != other.hit.Spot.Element || s.hit.in.chain.String() != other.hit.in.chain.String() {
		return false
	}
	// What a closed root fixes to the viewport does not move with its host.
	return holdsMiddle(s.Box, other.Box) ||
		(math.Abs(s.hit.Spot.X-other.hit.Spot.X) < s.Box.W/2 && math.Abs(s.hit.Spot.Y-other.hit.Spot.Y) < s.Box.H/2)
}

// sole returns the one place that the action may go to. Its error is a refusal or ErrAmbiguous.
func (all sightings) sole() (sighting, error) {
	switch len(all) {
	case 0:
		return sighting{}, absent
	case 1:
		return all[0], all[0].objection
	}
	return sighting{}, ErrAmbiguous
}

// places returns where the action would go for a match: to the text itself, or to each field that it may label.
func places(shot screen, match wire.Match, action Action) []Target {
	if action == Click {
		return []Target{{Text: match.Text, Confidence: match.Confidence, Box: shot.toCSS(match.Box), bare: match.Bare}}
	}
	var targets []Target
	for _, field := range match.Fields {
		targets = append(targets, Target{Text: match.Text, Confidence: match.Confidence, Box: shot.toCSS(field.Box), empty: field.Empty})
	}
	return targets
}

// textAt returns the text in the target's box, as probe takes it.
func (t Target) textAt(action Action) string {
	if action == Click {
		return t.Text
	}
	return ""
}

// objection says why the action may not go to what a click would hit, if it may not.
func (r Request) objection(h hit, action Action) error {
	switch {
	case h.Kind == onCovered:
		return covered
	case !h.onSurface() && !r.Direct:
		// The DOM matcher has seen this element, and has not taken it.
		return absent
	case h.Kind == onCanvas && r.OldCanvases, h.Kind == onImage && r.OldImages:
		return absent
	case h.Kind == onHidden:
		return covered
	case action != Click && (h.Kind == onImage || (h.Kind == onOrdinary && !h.Field)):
		return absent
	case h.Disabled:
		return disabled
	}
	return nil
}
