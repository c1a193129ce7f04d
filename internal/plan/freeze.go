package plan

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/healfix/healfix/internal/locator"
)

// freezes reports a fix that spells out what another link gets at run time, such as the name in a helper's row.
func (s *sighting) freezes(fix locator.Fix) error {
	for _, spots := range s.links {
		for _, spot := range spots {
			for _, name := range slices.Sorted(maps.Keys(spot.values)) {
				w := spot.values[name]
				if len(w.readings) == 0 || s.finder.settled(w.expression, true) {
					continue
				}
				for _, part := range w.readings[0].segments {
					if isData(part) && mentions(fix.Links, part.text) > mentions(s.chain[fix.From:fix.To], part.text) {
						return s.finder.frozen(w.expression)
					}
				}
			}
		}
	}
	return nil
}

// mentions counts how often the words of a text stand in the strings of some links.
func mentions(links locator.Chain, text string) (count int) {
	links.MapText(func(value string) string {
		count += occurrences(value, text)
		return value
	})
	return count
}

func (s *source) frozen(expression node) error {
	return fmt.Errorf("the fix would freeze the value of %s at %s", types.ExprString(expression.Node().(ast.Expr)), s.where(expression))
}
