package plan

import (
	"slices"

	"github.com/healfix/healfix/internal/locator"
)

// holds reports whether the source already has a fix. The old links may well be found too: among the new ones,
// through a run-time value, or on a twin line.
func (s *sighting) holds(fix locator.Fix) (now placement, holds bool) {
	if !fix.Fits(s.chain) || len(fix.Links) == 0 {
		return nil, false
	}
	old, moved := s.links[fix.From:fix.To], s.finder.moved(s.chain[fix.From:fix.To])
	if !s.stale && !moved && old.unexplained() == 0 {
		return nil, false
	}
	now, found := s.finder.replacement(s.chain[fix.From:fix.To], fix.Links)
	if !found || s.stale {
		return now, found
	}
	was := old.footprint()
	return now, now.unexplained() < old.unexplained() ||
		moved && slices.ContainsFunc(now.footprint(), func(n node) bool { return !slices.Contains(was, n) })
}

// moved reports whether any line of these links may have been edited.
func (f *finder) moved(links locator.Chain) (moved bool) {
	eachStack(nil, links, func(stack locator.Stack) {
		moved = moved || slices.ContainsFunc(stack, func(site locator.Site) bool { return f.frames[site].nearby != nil })
	})
	return moved
}

// replacement looks for new links around the lines of the old ones.
func (f *finder) replacement(old, links locator.Chain) (now placement, found bool) {
	for i, link := range links {
		was := old[min(i, len(old)-1)]
		stack := f.framesOf(was.Stack)
		if len(stack) == 0 || stack[0].file == nil {
			return nil, false
		}
		for i := range stack {
			stack[i] = stack[i].widened()
		}
		link.Inline = was.Inline
		spots, _ := f.among(stack[0].calls(), withStacks(link, was), stack)
		if len(spots) == 0 {
			spots = f.passing(stack[0].calls(), link, stack)
		}
		if i > 0 && len(links) != len(old) {
			spots = slices.DeleteFunc(spots, func(s *spot) bool { return !s.follows(now[i-1]) })
		}
		// A run-time value matches anything, and so shows nothing.
		if len(spots) == 0 || (link.String() != was.String() && spots[0].unexplained > textLength(link)) {
			return nil, false
		}
		now = append(now, spots)
	}
	return now, true
}

func textLength(link locator.Link) (length int) {
	for _, value := range valuesOf(link) {
		length += len(value.Text)
	}
	return length
}

// withStacks returns a new link whose nested locators are said to be made where the old link's were.
func withStacks(link, was locator.Link) locator.Link {
	old := valuesOf(was)
	for name, value := range valuesOf(link) {
		if value.Kind != locator.KindChain {
			continue
		}
		value.Chain = slices.Clone(value.Chain)
		for i := range value.Chain {
			model := was
			if chain := old[name].Chain; len(chain) > 0 {
				model = chain[min(i, len(chain)-1)]
			}
			value.Chain[i] = withStacks(value.Chain[i], model)
			value.Chain[i].Stack = model.Stack
		}
		if name == "" {
			link.Arg = &value
		} else {
			link = link.With(name, value)
		}
	}
	return link
}
