package plan

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"
	"strconv"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/plain"
)

func (p *planner) items() []Item {
	items, fixed := p.fixables()
	type key struct {
		Place
		Status
		message string
	}
	index := map[key]int{}
	for _, c := range p.claims {
		if fixed[c] || !c.wanted {
			continue
		}
		item, ok := p.unfixed(c)
		at, known := index[key{item.Place, item.Status, item.Message}]
		switch {
		case known:
			items[at].Events = append(items[at].Events, item.Events...)
		case ok:
			index[key{item.Place, item.Status, item.Message}], items = len(items), append(items, item)
		}
	}
	if !p.Harden && len(p.Only) == 0 {
		items = append(items, p.unproven()...)
	}
	for i := range items {
		items[i].Message = plain.Line(items[i].Message)
	}
	slices.SortStableFunc(items, func(a, b Item) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Start-b.Start)
	})
	return items
}

// fixables makes one item of each set of changes that only work together.
func (p *planner) fixables() (items []Item, fixed map[*claim]bool) {
	sets, served := groups{}, map[*claim][]*change{}
	var all []*change
	for _, c := range p.claims {
		if !p.served(c) && !p.carried(c) {
			continue
		}
		for _, slot := range c.footprint {
			if change := p.changes[slot]; change != nil {
				if _, known := sets[change]; !known {
					sets[change], all = change, append(all, change)
				}
				served[c] = append(served[c], change)
			}
		}
		sets.join(served[c])
	}
	extra := map[*change][]patch.Edit{}
	for _, left := range p.source.leftovers(all) {
		sets.join(left.changes)
		extra[left.changes[0]] = append(extra[left.changes[0]], left.edits...)
	}
	fixed, index := map[*claim]bool{}, map[*change]int{}
	for rank := range 3 {
		for _, c := range p.claims {
			if len(served[c]) == 0 || c.rank() != rank {
				continue
			}
			set := sets.find(served[c][0])
			if _, known := index[set]; !known {
				index[set], items = len(items), append(items, p.fixable(c))
			} else if c.event != nil {
				items[index[set]].Events = append(items[index[set]].Events, *c.event)
			}
			fixed[c] = true
		}
	}
	for _, change := range all {
		item := &items[index[sets.find(change)]]
		if !change.idle {
			item.Edits = append(append(item.Edits, change.edit), extra[change]...)
		}
		if change.library != nil && change.library.imported == nil {
			item.Edits = append(item.Edits, change.library.edit)
		}
	}
	return items, fixed
}

// rank puts first the claim that an item is named after: a heal, or else an absence check with a fix of its own.
func (c *claim) rank() int {
	switch {
	case c.chosen == nil:
		return 2
	case c.absence:
		return 1
	}
	return 0
}

// carried reports whether the fixes of other claims happen to be all that an unsure one needs.
func (p *planner) carried(c *claim) bool {
	touched := slices.ContainsFunc(c.footprint, func(slot node) bool { return p.changes[slot] != nil })
	return c.stance == unsure && touched && slices.ContainsFunc(c.ways(), func(way *proposal) bool {
		return p.fits(c, way) && !slices.ContainsFunc(way.changes, func(ch *change) bool { return p.changes[ch.slots[0]] == nil })
	})
}

// groups is a union-find over changes.
type groups map[*change]*change

func (g groups) find(c *change) *change {
	for g[c] != c {
		g[c], c = g[g[c]], g[c]
	}
	return c
}

func (g groups) join(changes []*change) {
	for _, c := range changes {
		g[g.find(c)] = g.find(changes[0])
	}
}

func (p *planner) fixable(c *claim) Item {
	item := p.describe(c, Fixable, c.chosen.fix)
	item.Place = c.chosen.changes[0].at
	switch {
	case p.Harden:
		item.Message = fmt.Sprintf("locator %s is brittle; use %s", item.Old, item.New)
	case c.absence:
		item.Message = fmt.Sprintf("absence check on %s would pass on nothing, as that locator was healed; use %s", item.Old, item.New)
	case c.asked && !c.event.Proven(p.MinScore):
		item.Message = fmt.Sprintf("locator %s is broken; use %s, as approved", item.Old, item.New)
	default:
		item.Message = fmt.Sprintf("locator %s was healed with score %d; use %s", item.Old, c.event.Best().Score, item.New)
	}
	return item
}

// unfixed returns what there is to say about a claim that no edit serves.
func (p *planner) unfixed(c *claim) (item Item, ok bool) {
	var fix locator.Fix
	if len(c.fixes) > 0 {
		fix = c.fixes[0]
	}
	if at := slices.IndexFunc(c.fixes, func(fix locator.Fix) bool { return !blinds(c.chain, fix) }); c.absence && at >= 0 {
		fix = c.fixes[at]
	}
	say := func(status Status, format string, args ...any) (Item, bool) {
		item := p.describe(c, status, fix)
		if c.current() && len(c.ways()) > 0 {
			item = p.describe(c, status, c.ways()[0].fix)
			item.Place = c.ways()[0].changes[0].at
		}
		if item.Message = fmt.Sprintf(format, append([]any{item.Old}, args...)...); item.New != "" && c.current() {
			item.Message += "; suggestion: " + item.New
		}
		return item, true
	}
	outcome := c.outcome()
	switch {
	case c.stance != proven && (p.Harden || c.stance != unsure && outcome != sidecar.Drifted && outcome != sidecar.Stale):
	case c.event == nil && !c.current():
	case c.applied != nil:
		fix = *c.applied
		return say(Done, "locator %s is already fixed")
	case c.stale:
		return say(Stale, "locator %s has changed since the run; run the test again")
	case c.stance == proven && c.absence:
		return say(StaleAbsence, "absence check on %s passes on nothing, and cannot be fixed: %v", c.obstacle)
	case c.stance == proven && p.Harden:
		return say(Blocked, "locator %s is brittle, but cannot be replaced: %v", c.obstacle)
	case c.stance == proven:
		return say(Blocked, "locator %s is broken, but cannot be fixed: %v", c.obstacle)
	case outcome == sidecar.Stale:
		return say(StaleAbsence, "absence check on %s passes on nothing, as that locator is broken")
	case outcome == sidecar.Drifted:
		return say(Drifted, "locator %s now matches another element than the recorded one")
	default:
		return say(Review, "locator %s is broken, and its replacement waits for review: %s", c.whyHeld(p.MinScore))
	}
	return Item{}, false
}

func (c *claim) whyHeld(minScore int) string {
	score := "the score is " + strconv.Itoa(c.event.Best().Score)
	if c.event.Best().Score < minScore {
		return cmp.Or(c.held, score)
	}
	return cmp.Or(c.held, c.event.Reason, score)
}

// describe fills in all of an item but its message and edits.
func (p *planner) describe(c *claim, status Status, fix locator.Fix) Item {
	item, link := Item{Status: status, Old: c.name}, len(c.chain)-1
	if fix.Fits(c.chain) {
		item.Old, item.New, link = c.chain[fix.From:fix.To].String(), fix.Links.String(), fix.From
	}
	if c.event != nil {
		item.Events = []sidecar.Event{*c.event}
	} else if c.heal != nil {
		item.Events = []sidecar.Event{*c.heal.event}
	}
	stack := slices.Concat(c.chain[link].Stack, c.stack)
	if len(stack) > 0 {
		item.Place = Place{File: absolute(p.ev.Root, stack[0].File), Line: stack[0].Line}
	}
	if !c.current() {
		return item
	}
	for _, s := range c.links[link] {
		item.Via = append(item.Via, p.source.placeOf(s.call))
	}
	for _, frame := range c.finder.framesOf(stack) {
		if frame.file != nil && len(frame.calls()) > 0 {
			item.Via = append(item.Via, p.source.placeOf(frame.calls()[0]))
		}
	}
	if len(item.Via) > 0 {
		item.Place = item.Via[0]
	}
	// Through a helper, the caller's string tells more than the helper's call.
	for _, s := range c.links[link] {
		if w := s.values[""]; w != nil && len(w.readings) == 1 && len(w.footprint()) == 1 && is[*ast.BasicLit](w.footprint()[0]) {
			item.Place = p.source.placeOf(w.footprint()[0])
		}
	}
	return item
}

// placeOf leaves out a call's receiver, which may start lines before it.
func (s *source) placeOf(n node) Place {
	from := n.Node().Pos()
	if call, ok := n.Node().(*ast.CallExpr); ok {
		if selection, ok := call.Fun.(*ast.SelectorExpr); ok {
			from = selection.Sel.Pos()
		}
	}
	return s.fileOf(n).place(from, n.Node().End())
}
