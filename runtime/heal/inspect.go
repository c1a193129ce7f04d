package heal

import (
	"errors"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/engine"
)

type (
	// Statistics counts the calls that needed help, and holds the latest events.
	Statistics = engine.Stats
	// An Event is one heal, refusal or observation.
	Event = sidecar.Event
)

// Stats returns the process's statistics since its start or the last [ResetStats].
func Stats() Statistics {
	e, err := theEngine()
	if err != nil {
		return Statistics{} // with bad settings, nothing has run
	}
	return e.Stats()
}

// ResetStats sets the statistics to zero.
func ResetStats() {
	if e, err := theEngine(); err == nil {
		e.ResetStats()
	}
}

// A Suggestion is an element that a locator may have meant.
type Suggestion struct {
	// Locator reaches the element, and Text is that locator as healfix's messages write it.
	Locator playwright.Locator
	Text    string
	Element Element
	// Score runs from 0 to 100.
	Score   int
	Reasons []string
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
	found, err := shim.page.engine.Suggest(shim.describe(call{}))
	if err != nil {
		return nil, err
	}
	var suggestions []Suggestion
	for _, s := range found {
		raw, err := rebuild(shim.frame, s.Locator)
		if err != nil {
			return nil, err
		}
		suggested := &locatorShim{raw, target{shim.page, shim.frame, s.Locator}}
		suggestions = append(suggestions, Suggestion{suggested, s.Locator.String(), s.Element, s.Score, s.Reasons})
	}
	return suggestions, nil
}
