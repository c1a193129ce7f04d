package probe

import (
	"strings"

	"github.com/healfix/healfix/internal/locator"
)

// A Point is a place in a document's viewport.
type Point struct{ X, Y float64 }

// A Cover is the layer that lies over an element. Ref is 0 when there is none.
type Cover struct {
	Ref int
	// Markup holds the ids, classes and ARIA labels inside the layer.
	Text, Markup          string
	Alert, Busy, Password bool
	// Known is set when the test has reached an element in the layer.
	Known bool
	// Activated holds the words of what the test last clicked in this document before this call; nil if it has
	// clicked nothing since the layer came.
	Activated *string
	// LoadedAt is when the document began, in Unix milliseconds.
	LoadedAt       float64
	TargetInDialog bool
	Controls       []Control
	// Backdrop is a point on the layer that is outside its content, and Target the covered element's corner.
	Backdrop *Point
	Target   Point
}

// Summary is the layer's text on one line.
func (c Cover) Summary() string { return strings.Join(strings.Fields(c.Text), " ") }

// A Control is something to click in a layer.
type Control struct {
	Point
	Name, Markup string
	// Leaves is set when it submits a form or follows a link.
	Leaves    bool
	Reachable bool
}

// Cover tells what lies over the chain's first match.
func (p Probe) Cover(chain locator.Chain) (cover Cover, err error) {
	err = p.ask("cover", chain, nil, &cover)
	return cover, err
}
