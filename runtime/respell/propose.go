package respell

import (
	"cmp"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/strategies"
)

// Input is a broken locator and the element that it should reach.
type Input struct {
	// Chain stays within one document; see SplitFrames.
	Chain locator.Chain
	// Recorded and Anchors come from the baseline, if there is one.
	Recorded *strategies.Element
	Anchors  []strategies.Element
	Target   Node
	// Ancestors are nearest first.
	Ancestors []Node

	// Check is set for every call that is not an action, and ReadsText when it reads the element's text.
	Check, ReadsText bool
	// Expected names an attribute whose value the call reads, and which therefore must not find the element.
	Expected string
	// List is set when the locator stands for a set, of which Target is one.
	List bool
	// Transient reports whether the test has seen this element both with and without a class.
	Transient func(class string) bool

	TestIDAttribute string
	// NativeTestID is set when GetByTestId reads that attribute.
	NativeTestID bool
}

// Proposals are new spellings, in groups of falling preference. Within a group they are alike in kind and best first,
// so one or two from each group give the edit planner its choice.
type Proposals [][]locator.Chain

// Propose returns spellings that keep the locator's scope and state, or says why the change is one of meaning.
func Propose(in Input) (proposals Proposals, objection string) {
	for i, link := range slices.Backward(in.Chain) {
		if combines(link) {
			return in.proposeAround(i)
		}
	}
	all := in.branch(steps(in.Chain))
	if len(all) == 0 {
		return nil, ""
	}
	r := in.repair(all)
	if r.objection != "" {
		return nil, r.objection
	}
	inPlace := r.chains(in.Chain, len(all))
	if len(inPlace) > 0 {
		inPlace = append(inPlace, loosened(inPlace[0]))
	}
	links, strings := in.afresh(all, r)
	last := all[len(all)-1]
	targetFits := len(r.ways[len(all)-1]) > 0 && r.ways[len(all)-1][0] == nil
	_, isSelector := in.Chain[last.link].Selector()
	switch {
	case Brittle(in.Chain) != "" && !in.ordered():
		return Proposals{links, strings, inPlace}, ""
	case targetFits || !isSelector || last.has(condition.picks):
		return Proposals{inPlace, links, strings}, ""
	}
	return Proposals{links, inPlace, strings}, ""
}

// proposeAround mends either side of an And or an Or, and keeps the other.
func (in Input) proposeAround(at int) (proposals Proposals, objection string) {
	link, rest := in.Chain[at], in.Chain[at+1:]
	sides := []struct {
		chain locator.Chain
		whole func(locator.Chain) locator.Chain
	}{
		{in.Chain[:at], func(side locator.Chain) locator.Chain { return side.Then(link).Then(rest...) }},
		{link.Arg.Chain, func(side locator.Chain) locator.Chain {
			nested := locator.Nested(side)
			return in.Chain[:at].Then(locator.Link{Method: link.Method, Arg: &nested}).Then(rest...)
		}},
	}
	for _, side := range sides {
		if all := steps(side.chain); len(all) == 0 || !in.wasMet(all[len(all)-1]) {
			continue
		}
		inner := in
		inner.Chain = side.chain
		groups, why := Propose(inner)
		objection = cmp.Or(objection, why)
		for _, group := range groups {
			for i := range group {
				group[i] = side.whole(group[i])
			}
			proposals = append(proposals, group)
		}
	}
	if objection != "" {
		return nil, objection
	}
	return proposals, ""
}

// wasMet reports whether the recorded element could have been what a step found.
func (in Input) wasMet(s step) bool {
	if in.Recorded == nil {
		return true
	}
	was := Node{Element: *in.Recorded}
	return was.meetsAll(s) && !s.has(func(c condition) bool {
		return c.worded() && !was.Group && was.wording(c) != "" && !compare(was.wording(c), c.Op, c.Value, true)
	})
}

// branch keeps, of a final comma list, the alternative that found the recorded element.
func (in Input) branch(all []step) []step {
	if len(all) == 0 || !all[len(all)-1].forked {
		return all
	}
	last := all[len(all)-1]
	inList := func(s step) bool { return s.link == last.link && s.Part == last.Part }
	for i, s := range all {
		if inList(s) && endsBranch(all, i) && in.wasMet(s) {
			return slices.DeleteFunc(slices.Clone(all), func(other step) bool { return inList(other) && other.Branch != s.Branch })
		}
	}
	return nil
}

// afresh names the element anew, under the locator's own scope where that has any worth.
func (in Input) afresh(all []step, r repair) (links, strings []locator.Chain) {
	last := all[len(all)-1]
	if in.List || last.forked || last.has(func(c condition) bool {
		ownWords := c.worded() && !in.Check && in.operable()
		return c.state() || c.worded() && !ownWords || c.picks() && (in.Check || c.inSelector || in.listed()) || c.positional() && in.ordered()
	}) {
		return nil, nil
	}
	// Filters and picks that follow the step stay.
	rest := in.Chain[last.link+1:]
	forms := in.forms()
	add := func(scope locator.Chain, holder *form) {
		for _, f := range forms {
			if holder == nil {
				links = append(links, scope.Then(f.link).Then(rest...))
			} else {
				links = append(links, scope.Then(holder.link, f.link).Then(rest...))
			}
			if f.selector == "" {
				continue
			}
			head, text := scope, f.selector
			if holder != nil {
				text = holder.selector + " >> " + text
			}
			if len(scope) > last.link {
				head, text = scope[:last.link], scope[last.link].Arg.Text+" >> "+text
			}
			strings = append(strings, head.Then(locator.Select(text)).Then(rest...))
		}
	}
	scope, ok := in.scope(all, r)
	if !ok {
		return nil, nil
	}
	add(scope, nil)
	if !last.has(condition.picks) {
		for _, holder := range in.holders() {
			add(scope, &holder)
		}
	}
	return links, strings
}

// scope returns the mended steps before the last, or as many of them as are worth keeping.
func (in Input) scope(all []step, r repair) (scope locator.Chain, ok bool) {
	for count := len(all) - 1; count > 0; count-- {
		s := all[count-1]
		mended := r.chains(in.Chain, count)
		if len(mended) > 0 && !leavesScope(in.Chain, all[count]) {
			scope = before(mended[0], in.branch(steps(mended[0])), count)
			// A link of its own stays as the engineer wrote it, even if it is a mere tag.
			worth := s.link != all[count].link || s.has(condition.naming)
			if in.meaningful(s) || worth && Brittle(scope) == "" {
				return scope, true
			}
		}
		if in.meaningful(s) {
			return nil, false
		}
	}
	return nil, true
}
