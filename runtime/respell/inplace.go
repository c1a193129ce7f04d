package respell

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
	"github.com/healfix/healfix/strategies"
)

// A repair holds the ways to make each step fit again, best first. A step that fits has one way, with no edits.
type repair struct {
	// ways is nil for a step that cannot be mended.
	ways      [][][]edit
	objection string
}

func (in Input) repair(all []step) repair {
	r := repair{ways: make([][][]edit, len(all))}
	above := in.Ancestors
	lineal := true
	for i := len(all) - 1; i >= 0; i-- {
		s := all[i]
		node, was := &in.Target, in.Recorded
		if i < len(all)-1 {
			lineal = lineal && !leavesScope(in.Chain, all[i+1])
			at := slices.IndexFunc(above, func(n Node) bool { return n.meetsAll(s) })
			if !lineal || s.forked && s.link != all[len(all)-1].link {
				r.ways[i] = [][]edit{nil}
				continue
			}
			was = in.anchor(s)
			if at < 0 {
				at = heir(above, s, was)
			}
			if at < 0 {
				continue
			}
			node, above = &above[at], above[at+1:]
		}
		var objection string
		r.ways[i], objection = in.mendStep(s, *node, was, i == len(all)-1)
		r.objection = cmp.Or(r.objection, objection)
	}
	return r
}

func (in Input) anchor(s step) *strategies.Element {
	for i, anchor := range in.Anchors {
		if (Node{Element: anchor}).meetsAll(s) {
			return &in.Anchors[i]
		}
	}
	return nil
}

// heir finds the ancestor that a step meant before it was renamed, or -1.
func heir(ancestors []Node, s step, was *strategies.Element) int {
	best, most := -1, 1
	for i, node := range ancestors {
		names := node.ID + " " + node.TestID + " " + strings.Join(node.Classes, " ")
		points := 0
		for _, c := range s.conditions {
			if c.naming() {
				points += min(sharedWords(c.Value, names), 2)
			}
			if (c.naming() || c.Kind == selector.Tag) && node.meets(c) {
				points += 2
			}
			if c.Kind == selector.ID && node.ID != "" || c.Kind == selector.Class && len(node.Classes) > 0 {
				points++
			}
			if c.Kind == selector.Text && node.Item {
				points += 3
			}
		}
		if was != nil {
			for _, alike := range []bool{
				was.Tag == node.Tag, was.Tag == node.Tag && node.Tag != "div", was.Role != "" && was.Role == node.Role,
				was.ID != "" && was.ID == node.ID, was.TestID != "" && was.TestID == node.TestID,
				was.Path != "" && was.Path == node.Path, was.Path != "" && was.Path == node.Path && was.Tag == node.Tag,
				len(gainedClasses(node, was)) < len(node.Classes),
			} {
				if alike {
					points++
				}
			}
		}
		if points > most {
			best, most = i, points
		}
	}
	return best
}

func (in Input) mendStep(s step, now Node, was *strategies.Element, target bool) (ways [][]edit, objection string) {
	ways = [][]edit{nil}
	for _, c := range s.conditions {
		var options []edit
		switch {
		case c.worded() && in.reworded(c, now, target):
			if in.Check {
				return nil, in.objection(c, s, now, was)
			}
			options = []edit{rewording(c, now)}
		case c.worded() || now.meets(c):
			continue
		default:
			if objection := in.objection(c, s, now, was); objection != "" {
				return nil, objection
			}
			options = in.renamings(c, s, now, was, target)
		}
		if len(options) == 0 {
			return nil, ""
		}
		ways = combine(ways, options)
	}
	return ways, ""
}

// reworded reports whether a control has other words than the locator. Text on anything else names a record, and stays.
func (in Input) reworded(c condition, now Node, target bool) bool {
	text := now.wording(c)
	return target && !c.Negated && !c.Nested && text != "" && in.operable() &&
		!compare(text, c.Op, c.Value, c.IgnoreCase || c.Op != "=")
}

// operable reports whether the target is a control, acts as one, or is the caption of one.
func (in Input) operable() bool {
	el := in.Target
	return Control(el.Element) || el.Clickable && !el.Group && !el.Item ||
		slices.ContainsFunc(in.Ancestors[:min(len(in.Ancestors), 2)], func(n Node) bool { return Control(n.Element) && n.Text == el.Text })
}

func rewording(c condition, now Node) edit {
	text := now.wording(c)
	if c.inSelector && c.Op == selector.Pattern {
		c.Start, c.End = c.ValueStart, c.ValueEnd
		return edit{condition: c, value: strings.ReplaceAll(regexp.QuoteMeta(text), "/", `\/`), whole: true}
	}
	return edit{condition: c, value: text}
}

// combine pairs each way with the best option, and the best way with each other option.
func combine(ways [][]edit, options []edit) [][]edit {
	var combined [][]edit
	for _, way := range ways {
		combined = append(combined, withEdit(way, options[0]))
	}
	for _, option := range options[1:] {
		combined = append(combined, withEdit(ways[0], option))
	}
	return combined
}

// withEdit keeps two lost names from both becoming the same new one.
func withEdit(way []edit, e edit) []edit {
	if e.inSelector && !e.XPath && slices.ContainsFunc(way, func(other edit) bool { return other.value == e.value }) {
		e.value, e.whole = "", true
	}
	return append(slices.Clone(way), e)
}

// renamings lists what can stand for a tag, id, class or attribute that is gone: the same kind of name first.
func (in Input) renamings(c condition, s step, now Node, was *strategies.Element, target bool) (options []edit) {
	value := func(v string) {
		if v != "" && (c.Op == "" || c.Op == "=" || c.Name == "class" || !c.inSelector) {
			options = append(options, edit{condition: c, value: v})
		}
	}
	css := c.inSelector && s.Engine == "css"
	atom := func(text string) { options = append(options, edit{condition: c, value: text, whole: true}) }
	set := target && in.List
	switch {
	case c.Kind == selector.Tag:
		value(now.Tag)
		return options
	case c.Kind == selector.ID || c.Name == "id":
		if !selector.Generated(now.ID) {
			value(now.ID)
		}
	case c.Kind == selector.Class || c.Name == "class":
		for _, class := range heirClasses(c.Value, now, was) {
			value(class)
		}
	case c.Op != "":
		text, _, _ := now.attribute(c.Name)
		if !selector.Generated(text) {
			value(text)
		}
	}
	if !css || set && len(options) > 0 {
		return options
	}
	for _, handle := range in.handles(now, was) {
		if !set || !strings.HasPrefix(handle, "#") {
			atom(handle)
		}
	}
	if stem := selector.Stem(c.Value); stem != c.Value && len(stem) > 3 && strings.Contains(now.Attributes["class"], stem) {
		atom("[class*=" + selector.String(stem) + "]")
	}
	// Dropping a name widens a set, which could reach an expected count by chance.
	if !set && s.has(func(other condition) bool {
		return other != c && other.inSelector && (other.naming() && now.meets(other) || other.worded())
	}) {
		atom("")
	}
	if c.Kind == selector.Class && selector.Generated(c.Value) {
		for _, class := range gainedClasses(now, was) {
			value(class)
		}
	}
	return options
}

// heirClasses returns the element's new classes that could stand for a lost one, the likest first.
func heirClasses(lost string, now Node, was *strategies.Element) []string {
	classes := slices.DeleteFunc(gainedClasses(now, was), func(class string) bool {
		return selector.Generated(class) || selector.Utility(class) || strategies.StateWord(class) && len(now.Classes) > 1 && was == nil
	})
	slices.SortStableFunc(classes, func(a, b string) int { return sharedWords(lost, b) - sharedWords(lost, a) })
	return classes[:min(len(classes), 3)]
}

// handles returns CSS atoms that name the element, sturdiest first.
func (in Input) handles(now Node, was *strategies.Element) (atoms []string) {
	attribute := func(name string) {
		if value := now.Attributes[name]; value != "" && name != in.Expected && !selector.Generated(value) {
			atoms = append(atoms, "["+name+"="+selector.String(value)+"]")
		}
	}
	attribute(in.TestIDAttribute)
	if id := now.Attributes["id"]; id != "" && in.Expected != "id" && !selector.Generated(id) {
		if selector.Ident(id) == id {
			atoms = append(atoms, "#"+id)
		} else {
			attribute("id")
		}
	}
	attribute("name")
	for _, class := range heirClasses("", now, was) {
		atoms = append(atoms, "."+selector.Ident(class))
	}
	return atoms
}

// chains returns the mended spellings of the first count steps: the best way of each, then one other way at a time.
func (r repair) chains(chain locator.Chain, count int) []locator.Chain {
	ways := r.ways[:count]
	if slices.ContainsFunc(ways, func(w [][]edit) bool { return w == nil }) {
		return nil
	}
	with := func(index, way int) locator.Chain {
		var edits []edit
		for i, w := range ways {
			if i == index {
				edits = append(edits, w[way]...)
			} else {
				edits = append(edits, w[0]...)
			}
		}
		return applyEdits(chain, edits)
	}
	chains := []locator.Chain{with(-1, 0)}
	for i := count - 1; i >= 0; i-- {
		for way := 1; way < min(len(ways[i]), 4); way++ {
			chains = append(chains, with(i, way))
		}
	}
	return chains
}

// loosened lets each child combinator reach through new wrappers.
func loosened(chain locator.Chain) locator.Chain {
	var edits []edit
	all := steps(chain)
	for i, s := range all {
		if s.Combinator == ">" && i > 0 && all[i-1].link == s.link && all[i-1].Part == s.Part && !s.has(condition.positional) {
			gap := condition{Token: selector.Token{Start: all[i-1].End, End: s.Start}, link: s.link, inSelector: true}
			edits = append(edits, edit{condition: gap, value: " ", whole: true})
		}
	}
	return applyEdits(chain, edits)
}
