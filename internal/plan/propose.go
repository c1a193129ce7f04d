package plan

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
)

// A proposal is one way to write a fix into the source.
type proposal struct {
	fix     locator.Fix
	changes []*change
	// cost ranks the proposals of one locator. Equal ones keep the engine's order.
	cost int
}

// A change is one edit of a literal or of a run of calls.
type change struct {
	edit patch.Edit
	at   Place
	// slots are the calls and literals that it alters or does without.
	slots []node
	// idle marks a change that edits nothing, and only says that its slot is no longer used.
	idle bool
	// drops holds the identifiers that it removes, and needs what it newly refers to.
	drops []node
	needs []symbol
	// library is set where it names playwright-go.
	library *library
}

// sets returns the edit that the proposal makes to a slot, or the zero one.
func (p *proposal) sets(slot node) patch.Edit {
	for _, c := range p.changes {
		if slices.Contains(c.slots, slot) {
			return c.edit
		}
	}
	return patch.Edit{}
}

// mostWays bounds the ways of writing one fix.
const mostWays = 32

// both returns each of some ways joined with each of some others, where they agree.
func both(ways, others []proposal) (joined []proposal) {
	for _, way := range ways {
		for _, other := range others {
			sum := proposal{changes: slices.Clone(way.changes), cost: way.cost + other.cost}
			agree := true
			for _, c := range other.changes {
				for _, slot := range c.slots {
					agree = agree && (way.sets(slot) == patch.Edit{} || way.sets(slot) == c.edit)
				}
				sum.changes = append(sum.changes, c)
			}
			if agree && len(joined) < mostWays {
				joined = append(joined, sum)
			}
		}
	}
	return joined
}

// propose returns the ways to write any of the fixes, best first, or what stands in the way of the likeliest.
func (s *sighting) propose(fixes []locator.Fix) (proposals []*proposal, obstacle error) {
	obstacle = errors.New("no locator reaches only this element")
	for _, fix := range fixes {
		if fix = unsplit(fix, fixes); !fix.Fits(s.chain) || len(fix.Links) == 0 {
			continue
		}
		ways, err := s.finder.ways(s.chain[fix.From:fix.To], s.links[fix.From:fix.To], fix.Links)
		if err == nil {
			if err = s.freezes(fix); err != nil {
				ways = nil
			}
		}
		if err != nil && (!errors.As(obstacle, new(refusal)) || errors.As(err, new(refusal))) {
			obstacle = err
		}
		for _, way := range ways {
			if way.fix = fix; len(way.changes) > 0 {
				proposals = append(proposals, &way)
			}
		}
	}
	slices.SortStableFunc(proposals, func(a, b *proposal) int { return a.cost - b.cost })
	return proposals, obstacle
}

// unsplit returns, for a fix that only cuts a selector into several calls, the alternative that keeps it in one.
func unsplit(fix locator.Fix, fixes []locator.Fix) locator.Fix {
	var selectors []string
	for _, link := range fix.Links {
		text, ok := link.Selector()
		if !ok || link.Method != "Locator" || len(link.Options) > 0 {
			return fix
		}
		selectors = append(selectors, text)
	}
	for _, other := range fixes {
		if other.From == fix.From && other.To == fix.To && other.Links.String() == locator.Select(strings.Join(selectors, " ")).String() {
			return other
		}
	}
	return fix
}

// A refusal is an obstacle that would stop any fix, and so tells the user more than one that stops only some.
type refusal string

func (r refusal) Error() string { return string(r) }

// ways returns the ways to turn some links into others: link by link, or as one run of calls.
func (s *source) ways(old locator.Chain, links placement, wanted locator.Chain) ([]proposal, error) {
	if len(old) == 0 || len(wanted) == 0 {
		return nil, errors.New("the replacement is empty")
	}
	fix := locator.Between(old, wanted)
	old, links, wanted = old[fix.From:fix.To], links[fix.From:fix.To], fix.Links
	if len(old) == 1 && len(wanted) == 1 {
		return s.waysForLink(old[0], links[0], wanted[0])
	}
	// The calls may stand in several statements, so a first or last link that changes alone is tried first.
	var ways []proposal
	var obstacle error
	if len(old) > 1 && len(wanted) > 1 {
		for _, cut := range slices.Compact([][2]int{{1, 1}, {len(old) - 1, len(wanted) - 1}}) {
			head, headErr := s.ways(old[:cut[0]], links[:cut[0]], wanted[:cut[1]])
			tail, tailErr := s.ways(old[cut[0]:], links[cut[0]:], wanted[cut[1]:])
			if ways, obstacle = both(head, tail), cmp.Or(headErr, tailErr); len(ways) > 0 {
				return ways, nil
			}
		}
	}
	whole, err := s.rewrite(old, links, wanted)
	if err != nil {
		return nil, cmp.Or(obstacle, err)
	}
	return []proposal{whole}, nil
}

func (s *source) waysForLink(old locator.Link, spots []*spot, wanted locator.Link) (ways []proposal, obstacle error) {
	if old.String() == wanted.String() {
		return []proposal{{}}, nil
	}
	if len(spots) == 0 {
		return nil, errUnplaced
	}
	if sameShape(old, wanted) {
		if ways, obstacle = s.waysInPlace(old, spots, wanted); len(ways) > 0 {
			return ways, nil
		}
	}
	whole, err := s.rewrite(locator.Chain{old}, placement{spots}, locator.Chain{wanted})
	if err != nil || errors.As(obstacle, new(refusal)) {
		return nil, cmp.Or(obstacle, err)
	}
	return []proposal{whole}, nil
}

var errUnplaced = refusal("the call that makes it was not found in this module")

// sameShape reports whether two links differ only in strings and nested locators.
func sameShape(a, b locator.Link) bool {
	return a.Method == b.Method && maps.EqualFunc(valuesOf(a), valuesOf(b), func(x, y locator.Value) bool {
		return x.Kind == y.Kind && x.Number == y.Number && x.Flag == y.Flag
	})
}

func (s *source) waysInPlace(old locator.Link, spots []*spot, wanted locator.Link) ([]proposal, error) {
	ways, was, now := []proposal{{}}, valuesOf(old), valuesOf(wanted)
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if was[name].String() == now[name].String() {
			continue
		}
		for _, spot := range spots {
			more, err := s.waysForValue(spot, spot.values[name], was[name], now[name])
			if err != nil {
				return nil, err
			}
			ways = both(ways, more)
		}
	}
	return ways, nil
}

func (s *source) waysForValue(at *spot, w *written, old, wanted locator.Value) ([]proposal, error) {
	if w == nil {
		return nil, errUnplaced
	}
	if old.Kind == locator.KindChain {
		return s.ways(old.Chain, w.nested, wanted.Chain)
	}
	if len(w.readings) > 1 && w.readings[0].guessed {
		return nil, refusal("it is spelt in several places, and nothing tells which of them this call uses")
	}
	ways := []proposal{{}}
	// Equal rows of one table change together.
	for _, r := range w.readings {
		more, err := s.respell(at, w, r, r.unmasked(old.Text, wanted.Text))
		if err != nil {
			return nil, err
		}
		ways = both(ways, more)
	}
	return ways, nil
}
