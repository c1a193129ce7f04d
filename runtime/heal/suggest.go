package heal

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/engine"
)

// A Suggestion is an element that a locator may have meant.
type Suggestion struct {
	// Locator reaches the element, and Text is that locator as healfix's messages write it.
	Locator playwright.Locator
	Text    string
	Element Element
	// Score runs from 0 to 100.
	Score   int
	Reasons []string

	asked     engine.Call
	candidate sidecar.Candidate
}

// Suggestions ranks the candidates for a locator, best first, without acting on the page.
func Suggestions(locator playwright.Locator) ([]Suggestion, error) {
	shim, ok := locator.(*locatorShim)
	if !ok || !shim.healable() {
		return nil, errors.New("healfix: suggestions need a locator that was built on a page from heal.Run or heal.Wrap, with healing on")
	}
	if err := shim.Err(); err != nil {
		return nil, err
	}
	asked := shim.describe(call{method: "Suggestions"})
	found, err := shim.page.engine.Suggest(asked)
	if err != nil {
		return nil, err
	}
	var suggestions []Suggestion
	for _, s := range found {
		raw, err := rebuild(shim.frame, s.Locator)
		if err != nil {
			return nil, err
		}
		suggestions = append(suggestions, Suggestion{
			// No source spells this locator, so it is neither recorded nor healed.
			Locator: outward(shim.page, raw), Text: s.Locator.String(),
			Element: s.Element, Score: s.Score, Reasons: s.Reasons,
			asked: asked, candidate: s.Candidate,
		})
	}
	return suggestions, nil
}

// Apply writes the suggestion into the source, where the locator that it is for was built. It counts as approval,
// whatever the score and the test's verdict. Call it before the test ends.
//
// It runs "healfix apply", which must be on PATH, and which "healfix undo" reverts.
func (s Suggestion) Apply() error {
	if len(s.candidate.Fixes) == 0 {
		return errors.New("healfix: only a suggestion from heal.Suggestions can be applied")
	}
	program, err := exec.LookPath("healfix")
	if err != nil {
		return fmt.Errorf("healfix: cannot apply a suggestion: %w", err)
	}
	id, dir, err := s.asked.Frame.(frameView).page.engine.Choose(s.asked, s.candidate)
	if err != nil {
		return err
	}
	apply := exec.Command(program, "apply", "-only", id, ".")
	apply.Dir, apply.Env = packageDir, append(os.Environ(), "HEALFIX_DIR="+dir, "PWD="+packageDir)
	if output, err := apply.CombinedOutput(); err != nil {
		return fmt.Errorf("healfix: cannot apply %s (%w): %s", s.Text, err, bytes.TrimSpace(output))
	}
	return nil
}

// ApplyAt is [Suggestion.Apply] for another line that spells the links which the suggestion replaces.
// A relative file is taken from the test's package.
func (s Suggestion) ApplyAt(file string, line int) error {
	if !filepath.IsAbs(file) {
		file = filepath.Join(packageDir, file)
	}
	name, own := userSources().relative(file)
	if _, err := os.Stat(file); err != nil || !own || line < 1 {
		return fmt.Errorf("healfix: %s:%d is not a line of this module's source", file, line)
	}
	s.asked.Stack, s.asked.Chain = locator.Stack{{File: name, Line: line}}, slices.Clone(s.asked.Chain)
	for _, fix := range s.candidate.Fixes {
		for i := fix.From; i < fix.To; i++ {
			s.asked.Chain[i].Stack = s.asked.Stack
		}
	}
	return s.Apply()
}
