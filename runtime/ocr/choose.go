package ocr

import (
	"fmt"
	"slices"

	"github.com/healfix/healfix/runtime/ocr/wire"
)

// A refusal says why a text has no target. It follows the text in a message.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	absent   refusal = "is not the whole text of any control there"
	covered  refusal = "is covered or cut off"
	disabled refusal = "looks disabled"
	doubtful refusal = "may be there, but cannot be read for certain"
)

// choose returns the one match that the action may be performed on. Its error is a refusal, ErrAmbiguous, or the page's.
// A match that is covered, disabled or doubtful still counts as a rival: it may be the one that the test means.
func (r Request) choose(shot screen, matches []wire.Match, action Action) (Target, error) {
	var targets []Target
	var refused error
	for _, match := range matches {
		for _, target := range places(shot, match, action) {
			if r.Within != nil && !holdsMiddle(*r.Within, target.Box) {
				continue
			}
			// A label and a placeholder may both lead to one field.
			if slices.ContainsFunc(targets, func(t Target) bool { return t.Box == target.Box }) {
				continue
			}
			h, err := probe(r.Page, target.Box, target.textAt(action), false)
			if err != nil {
				return Target{}, err
			}
			objection := r.objection(h, action)
			switch {
			case objection == absent:
				continue
			case objection != nil:
			case match.Faded && action == Click:
				objection = disabled
			case match.Confidence == 0:
				objection = doubtful
			case match.Confidence < r.Settings.OCRConfidence:
				objection = refusal(fmt.Sprintf("was read with confidence %.2f, below %.2f", match.Confidence, r.Settings.OCRConfidence))
			}
			targets, refused = append(targets, target), objection
		}
	}
	switch {
	case len(targets) == 0:
		return Target{}, absent
	case len(targets) > 1:
		return Target{}, ErrAmbiguous
	case refused != nil:
		return Target{}, refused
	}
	return targets[0], nil
}

// places returns where the action would go for a match: to the text itself, or to each field that it may label.
func places(shot screen, match wire.Match, action Action) []Target {
	if action == Click {
		return []Target{{Text: match.Text, Confidence: match.Confidence, Box: shot.toCSS(match.Box)}}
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
	case h.Kind == onHidden:
		return covered
	case action != Click && (h.Kind == onImage || (h.Kind == onOrdinary && !h.Field)):
		return absent
	case h.Disabled:
		return disabled
	}
	return nil
}
