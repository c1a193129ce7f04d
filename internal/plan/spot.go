package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
)

// A placement holds the calls that may have made each link of a chain: mostly one, and none where that cannot be told.
type placement [][]*spot

// A spot is a call that makes a link.
type spot struct {
	call node
	// indirect marks a call of something else than the link's method, of which only the strings can change.
	indirect bool
	// values holds the options by name, and the argument under "".
	values      map[string]*written
	unexplained int
}

// A written is how the source gives one value of a link.
type written struct {
	expression node
	// readings belong to a string or pattern, and nested to a locator.
	readings []reading
	nested   placement
}

// isWording reports whether one of the call's values is what the element says, rather than a selector or test id.
func (s *spot) isWording(w *written) bool {
	_, name := method(s.call)
	return w != s.values[""] || strings.HasPrefix(name, "GetBy") && name != "GetByTestId"
}

func (p placement) footprint() (nodes []node) {
	for _, spots := range p {
		for _, s := range spots {
			nodes = append(nodes, s.call)
			for _, name := range slices.Sorted(maps.Keys(s.values)) {
				nodes = append(nodes, s.values[name].footprint()...)
			}
		}
	}
	return nodes
}

func (w *written) footprint() []node {
	nodes := w.nested.footprint()
	for _, r := range w.readings {
		for _, s := range r.segments {
			if s.literal.Valid() {
				nodes = append(nodes, s.literal)
			}
		}
	}
	return nodes
}

// unexplained is how much of the chain's text comes from run-time values.
func (p placement) unexplained() (sum int) {
	for _, spots := range p {
		if len(spots) > 0 {
			sum += spots[0].unexplained
		}
	}
	return sum
}

// valuesOf returns a link's options by name, and its argument under "".
func valuesOf(link locator.Link) map[string]locator.Value {
	values := map[string]locator.Value{}
	maps.Copy(values, link.Options)
	if link.Arg != nil {
		values[""] = *link.Arg
	}
	return values
}
