package sidecar

import (
	"slices"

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

// Decide stores a decision, in place of any earlier one on the same candidate.
func (s *Store) Decide(decision Decision) error {
	earlier, err := s.filesAnswering(decision)
	if err != nil {
		return err
	}
	data, err := decision.encode()
	if err != nil {
		return err
	}
	file := decision.path()
	if err := s.write(file, data); err != nil {
		return err
	}
	return s.remove(slices.DeleteFunc(earlier, func(other string) bool { return other == file })...)
}

// Undecide forgets what was decided on the decision's candidate, whatever the answer was.
func (s *Store) Undecide(decision Decision) error {
	files, err := s.filesAnswering(decision)
	if err != nil {
		return err
	}
	return s.remove(files...)
}

func (s *Store) filesAnswering(decision Decision) ([]string, error) {
	stored, err := s.readDecisions()
	var files []string
	for _, other := range stored {
		if decision.answersSame(other.Decision) {
			files = append(files, other.file)
		}
	}
	return files, err
}

// encode drops source positions, which go out of date in a committed file.
func (d Decision) encode() ([]byte, error) {
	if d.Fix != nil {
		fix := *d.Fix
		fix.Links = mapStacks(fix.Links, func(locator.Stack) locator.Stack { return nil })
		d.Fix = &fix
	}
	return encodeIndented(decisionFile{stamp: stamp{Version}, Decision: d}, 2)
}

func sameElement(a, b strategies.Element) bool {
	a.Box, b.Box = strategies.Box{}, strategies.Box{}
	return jsonKey(a) == jsonKey(b)
}
