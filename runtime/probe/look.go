package probe

import (
	"errors"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/strategies"
)

// A Look is what a locator matches now. The fields from Ref on tell of the first match.
type Look struct {
	// Doc names the document; refs count only within it.
	Doc   string
	Count int
	Page  strategies.Page
	// Canvases and Images count those of the document.
	Canvases, Images int

	Ref              int
	Hidden, OnScreen bool
	// Peers counts the document's elements of the same tag.
	Peers   int
	Element strategies.Element
	// The rest comes with a full look only. Distant is set below the first screen, and in a scroll container.
	Distant     bool
	Fingerprint *strategies.Fingerprint
	Anchors     []strategies.Element
}

// MapText passes every text of the look through change.
func (l *Look) MapText(change func(string) string) {
	l.Page.MapText(change)
	l.Element.MapText(change)
	if l.Fingerprint != nil {
		l.Fingerprint.MapText(change)
	}
	for i := range l.Anchors {
		l.Anchors[i].MapText(change)
	}
}

// Focus says how closely to look.
type Focus struct {
	// Full asks for the fingerprint, and for the ancestors that bear one of Names as an id, class or attribute.
	Full  bool
	Names []string
	// List leaves the other matches out of the look-alikes.
	List bool
}

// Look reads the chain's matches without waiting.
func (p Probe) Look(chain locator.Chain, focus Focus) (Look, error) {
	with := args{"full": focus.Full, "list": focus.List}
	if focus.Full {
		names := make([]any, len(focus.Names))
		for i, name := range focus.Names {
			names[i] = name
		}
		with["names"] = names
	}
	var look Look
	if css, ok := plainCSS(chain); ok {
		with["css"] = css
		// Only a hit counts: Playwright also searches shadow roots.
		if err := p.ask("look", nil, with, &look); errors.Is(err, ErrUnanswered) {
			return Look{}, err
		}
	}
	if look.Count == 0 {
		if err := p.ask("look", chain, with, &look); err != nil {
			return Look{}, err
		}
	}
	if look.Fingerprint != nil {
		look.Element = look.Fingerprint.Element
	}
	return look, nil
}

// Matches are the refs of a chain's matches.
type Matches struct {
	Doc  string
	Refs []int
}

// Resolve returns the chain's matches as Playwright finds them.
func (p Probe) Resolve(chain locator.Chain) (matches Matches, err error) {
	err = p.ask("refs", chain, nil, &matches)
	return matches, err
}

// A State is what the gate needs of a chain's first match.
type State struct {
	Doc              string
	Count, Ref       int
	Visible, Enabled bool
	X, Y             float64
}

// State samples the chain's first match.
func (p Probe) State(chain locator.Chain) (state State, err error) {
	err = p.ask("state", chain, nil, &state)
	return state, err
}
