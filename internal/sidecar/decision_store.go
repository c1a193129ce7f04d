package sidecar

import (
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/strategies"
)

type decisionFile struct {
	stamp
	Decision
	file string
}

// Covers reports whether the decision is about this element as a candidate for this locator.
// A decision that names no page holds on all of them.
func (d Decision) Covers(chain locator.Chain, page string, element strategies.Element) bool {
	return (d.Page == "" || d.Page == page) && d.Locator == chain.String() && sameElement(d.Element, element)
}

// answersSame reports whether two decisions answer the same question.
func (d Decision) answersSame(other Decision) bool {
	return d.Locator == other.Locator && d.Page == other.Page &&
		(sameElement(d.Element, other.Element) || d.path() == other.path())
}

// path leaves the answer out, so that opposite answers on two branches meet as a git conflict.
func (d Decision) path() string {
	d.Element.Box = strategies.Box{}
	element, _ := encodeLine(d.Element) // plain fields always encode
	return decisionFolder + "/" + fileName(d.Locator, d.Locator, d.Page, string(element)) + ".json"
}

// Decisions returns every decision, in a fixed order.
func (s *Store) Decisions() ([]Decision, error) {
	files, err := s.readDecisions()
	var decisions []Decision
	for _, file := range files {
		decisions = append(decisions, file.Decision)
	}
	return decisions, err
}

func (s *Store) readDecisions() ([]decisionFile, error) {
	files, err := s.list(decisionFolder, ".json", false)
	if err != nil {
		return nil, err
	}
	return readEach(files, s.readDecision)
}

func (s *Store) readDecision(file string) (decisionFile, error) {
	content := decisionFile{file: file}
	if err := s.readJSON(file, &content); err != nil {
		return content, err
	}
	if content.Locator == "" {
		return content, s.damaged(file, 1, "damaged: it names no locator")
	}
	return content, nil
}

// Decide stores decisions, each in place of any earlier one on the same candidate.
func (s *Store) Decide(decisions ...Decision) error { return s.replaceDecisions(decisions, true) }

// Undecide forgets what was decided on the decisions' candidates, whatever the answers were.
func (s *Store) Undecide(decisions ...Decision) error { return s.replaceDecisions(decisions, false) }

func (s *Store) replaceDecisions(decisions []Decision, keep bool) error {
	stored, err := s.readDecisions()
	if err != nil {
		return err
	}
	byLocator := map[string][]decisionFile{}
	for _, earlier := range stored {
		byLocator[earlier.Locator] = append(byLocator[earlier.Locator], earlier)
	}
	for _, decision := range decisions {
		var file string
		var remaining []decisionFile
		if keep {
			file = decision.path()
			if err := s.write(file, decision.encode()); err != nil {
				return err
			}
			remaining = append(remaining, decisionFile{Decision: decision, file: file})
		}
		for _, earlier := range byLocator[decision.Locator] {
			switch {
			case earlier.file == file:
			case !decision.answersSame(earlier.Decision):
				remaining = append(remaining, earlier)
			default:
				if err := s.remove(earlier.file); err != nil {
					return err
				}
			}
		}
		byLocator[decision.Locator] = remaining
	}
	return nil
}

// encode drops source positions, which go out of date in a committed file.
func (d Decision) encode() []byte {
	if d.Fix != nil {
		fix := *d.Fix
		fix.Links = mapStacks(fix.Links, func(locator.Stack) locator.Stack { return nil })
		d.Fix = &fix
	}
	data, _ := encodeIndented(decisionFile{stamp: stamp{Version}, Decision: d}, 2) // plain fields always encode
	return data
}

func sameElement(a, b strategies.Element) bool {
	a.Box, b.Box = strategies.Box{}, strategies.Box{}
	return jsonKey(a) == jsonKey(b)
}
