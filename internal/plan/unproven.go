package plan

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/healfix/healfix/internal/sidecar"
)

// unproven lists the strings that spell a healed selector or test id, where no run has shown what they find.
func (p *planner) unproven() (items []Item) {
	healed := map[string]Item{}
	fixed := map[node]bool{}
	for _, c := range p.claims {
		for _, n := range c.fixed {
			fixed[n] = true
		}
		fix := c.applied
		if c.chosen != nil {
			fix = &c.chosen.fix
		}
		if fix == nil || c.absence || c.stance != proven || fix.To-fix.From != 1 || c.event.Cause == sidecar.Ambiguous {
			continue
		}
		if old := c.chain[fix.From]; old.Arg != nil && old.Options == nil && old.Method != "GetByRole" && healed[old.Arg.Text].Events == nil {
			healed[old.Arg.Text] = Item{Status: Unproven, Events: []sidecar.Event{*c.event}, Old: old.String(), New: fix.Links.String()}
		}
	}
	for _, f := range p.source.files {
		if len(healed) == 0 || !p.named[f.folder] {
			continue
		}
		for literal := range f.root.Preorder((*ast.BasicLit)(nil)) {
			syntax := literal.Node().(*ast.BasicLit)
			text, _ := strconv.Unquote(syntax.Value) // a number has no text
			item, resembles := healed[text]
			if !resembles || text == "" || syntax.Kind != token.STRING || p.changes[literal] != nil || fixed[literal] ||
				slices.ContainsFunc(p.users[literal], func(c *claim) bool { return c.stance != silent || c.event != nil }) || !p.source.reachOf(literal, nil).locator {
				continue
			}
			item.Place = p.source.placeOf(literal)
			item.Message = fmt.Sprintf("locator %s was healed elsewhere, but no run ties this use to that element; suggestion: %s", item.Old, item.New)
			items = append(items, item)
		}
	}
	return items
}
