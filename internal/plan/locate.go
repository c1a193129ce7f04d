package plan

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/pwtypes"
)

// A finder finds the calls of one run.
type finder struct {
	*source
	frames map[locator.Site]*frame
	test   node
	// subtests holds the parts of the test's name after the first.
	subtests []string
}

func (f *finder) framesOf(stack locator.Stack) []*frame {
	frames := make([]*frame, len(stack))
	for i, site := range stack {
		frames[i] = f.frames[site]
	}
	return frames
}

// chain reports false if the source has stopped making any of the links.
func (f *finder) chain(chain locator.Chain) (links placement, found bool) {
	links, found = make(placement, len(chain)), true
	for i, link := range chain {
		var ok bool
		links[i], ok = f.link(link, f.framesOf(link.Stack))
		found = found && ok
	}
	// Of equal calls on one line, those count that are chained to their neighbours.
	for i := 1; i < len(links); i++ {
		links[i] = narrowed(links[i], func(s *spot) bool { return s.follows(links[i-1]) })
	}
	for i := len(links) - 2; i >= 0; i-- {
		links[i] = narrowed(links[i], func(s *spot) bool {
			return slices.ContainsFunc(links[i+1], func(next *spot) bool { return next.follows([]*spot{s}) })
		})
	}
	return links, found
}

func narrowed[T any](all []T, keep func(T) bool) []T {
	if len(all) > 1 && slices.ContainsFunc(all, keep) {
		return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
	}
	return all
}

// follows reports whether the call is written straight after one of the others.
func (s *spot) follows(others []*spot) bool {
	receiver, _ := method(s.call)
	return slices.ContainsFunc(others, func(other *spot) bool { return other.call == receiver })
}

func (f *finder) link(link locator.Link, stack []*frame) (spots []*spot, found bool) {
	if len(stack) == 0 {
		return nil, true
	}
	if stack[0].file == nil {
		return nil, !stack[0].gone
	}
	calls := stack[0].calls()
	spots, candidates := f.among(calls, link, stack)
	if candidates {
		return spots, len(spots) > 0
	}
	spots = f.passing(calls, link, stack)
	// All makes its items' links without a call of their own.
	return spots, len(spots) > 0 || !stack[0].edited
}

// passing returns the one call that hands a link's text to a function value, or to another module's helper.
func (f *finder) passing(calls []node, link locator.Link, stack []*frame) (spots []*spot) {
	for _, call := range calls {
		if link.Arg == nil || link.Arg.Text == "" || len(f.entered(call)) > 0 || pwtypes.Declares(f.callee(call)) || !f.handlesPages(call) {
			continue
		}
		for _, arg := range arguments(call) {
			s := &spot{call: call, indirect: true, values: map[string]*written{}}
			if isString(f.typeOf(arg)) && f.read(s, "", *link.Arg, arg, nil, stack) && s.unexplained == 0 {
				spots = append(spots, s)
			}
		}
	}
	if len(spots) > 1 {
		return nil
	}
	return spots
}

// handlesPages tells a helper from an assertion on the same line, whose strings are expected values.
func (s *source) handlesPages(call node) bool {
	signature := s.signatureCalled(call)
	if signature == nil {
		return false
	}
	_, isValue := s.callee(call).(*types.Var)
	return isValue || makesLocator(signature) || slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(v *types.Var) bool { return pwtypes.Name(v.Type()) != "" })
}

// among returns the calls that explain a link best, and whether any has its method.
func (f *finder) among(calls []node, link locator.Link, stack []*frame) (best []*spot, candidates bool) {
	for _, call := range calls {
		for _, arg := range f.argumentsFor(call, link) {
			candidates = true
			s := f.match(call, arg, link, stack)
			switch {
			case s == nil || (len(best) > 0 && s.unexplained > best[0].unexplained):
			case len(best) > 0 && s.unexplained == best[0].unexplained:
				best = append(best, s)
			default:
				best = []*spot{s}
			}
		}
	}
	return best, candidates
}

// selectorParameters are the names under which playwright-go's selector methods take a selector.
var selectorParameters = []string{"selector", "source", "target"}

// argumentsFor returns the positions at which a call can take a link's argument.
func (f *finder) argumentsFor(call node, link locator.Link) (positions []int) {
	_, name := method(call)
	signature := f.signatureCalled(call)
	if _, own := f.bodyOf(call); own || signature == nil || name == "" {
		return nil
	}
	if !link.Inline {
		if name == link.Method && makesLocator(signature) {
			return []int{0}
		}
		return nil
	}
	for i := range signature.Params().Len() {
		parameter := signature.Params().At(i)
		if pwtypes.Declares(f.callee(call)) && !makesLocator(signature) && isString(parameter.Type()) && slices.Contains(selectorParameters, parameter.Name()) {
			positions = append(positions, i)
		}
	}
	return positions
}

// match returns nil unless the call can make the link.
func (f *finder) match(call node, position int, link locator.Link, stack []*frame) *spot {
	s := &spot{call: call, indirect: link.Inline, values: map[string]*written{}}
	args := arguments(call)
	if link.Arg != nil {
		if position >= len(args) || !f.read(s, "", *link.Arg, args[position], nil, stack) {
			return nil
		}
		args = args[1:]
	}
	if link.Inline || f.options(s, link, args, stack) {
		return s
	}
	return nil
}

func (f *finder) options(s *spot, link locator.Link, args []node, stack []*frame) bool {
	if len(args) == 0 {
		return len(link.Options) == 0
	}
	if !is[*ast.CompositeLit](args[0]) || spreads(s.call) {
		s.indirect = true
		return f.optionsIn(s, link, args[0], stack)
	}
	for _, element := range children(args[0], edge.CompositeLit_Elts) {
		key, value := keyAndValue(element)
		name := f.fieldOf(structOf(f.typeOf(args[0])), key, element.ParentEdgeIndex()).Name()
		recorded, set := link.Options[name]
		switch {
		case set && !f.read(s, name, recorded, value, nil, stack), !set && f.scalar(value) != nil:
			return false
		case !set:
			s.indirect = true // nil in this call, but perhaps not in the next
		}
	}
	return len(s.values) == len(valuesOf(link))
}

// optionsIn reads options that are not written in the call.
func (f *finder) optionsIn(s *spot, link locator.Link, options node, stack []*frame) bool {
	typ := f.typeOf(options)
	if list, ok := typ.Underlying().(*types.Slice); ok {
		typ = list.Elem()
	}
	for name, value := range link.Options {
		field, _, _ := types.LookupFieldOrMethod(typ, false, nil, name)
		if field == nil {
			return false
		}
		into := &path{step: step{kind: intoField, field: symbolOf(field)}}
		if spreads(s.call) {
			into = into.behind(element(""))
		}
		if !f.read(s, name, value, options, into, stack) {
			return false
		}
	}
	return true
}

// read notes how an expression gives a recorded value, and reports whether it can.
func (f *finder) read(s *spot, name string, value locator.Value, expression node, p *path, stack []*frame) (ok bool) {
	w := &written{expression: expression}
	s.values[name] = w
	switch known := f.scalar(expression); value.Kind {
	case locator.KindChain:
		w.nested, ok = f.chain(value.Chain)
		s.unexplained += w.nested.unexplained()
		return ok
	case locator.KindNumber, locator.KindFlag:
		return known == nil || known.ExactString() == value.String()
	}
	readings, unexplained := f.tracer(f.test).trace(expression, &activation{stack: stack}, p).readings(value.Text)
	w.readings = narrowed(narrowed(readings, func(r reading) bool { return !r.guessed }), f.inOwnRow)
	if len(f.subtests) > 0 && len(readings) > 0 && f.rowOf(w.readings[0]).Valid() && !f.inOwnRow(w.readings[0]) {
		unexplained++ // so that a fix in the test's own row is seen, although another row still has the old text
	}
	s.unexplained += unexplained
	return len(readings) > 0
}

// rowOf returns the row of a table that holds a literal of a reading, with its key if the table is a map.
func (f *finder) rowOf(r reading) node {
	for _, s := range r.segments {
		if !s.literal.Valid() {
			continue
		}
		switch row := enclosing(s.literal, (*ast.CompositeLit)(nil)); {
		case !row.Valid() || structOf(f.typeOf(row)) == nil:
		case within(row, edge.KeyValueExpr_Value):
			return row.Parent()
		case within(row, edge.CompositeLit_Elts):
			return row
		}
	}
	return node{}
}

// inOwnRow reports whether a reading comes from the row that names this subtest.
func (f *finder) inOwnRow(r reading) bool {
	if row := f.rowOf(r); row.Valid() {
		for literal := range row.Preorder((*ast.BasicLit)(nil)) {
			text, err := strconv.Unquote(literal.Node().(*ast.BasicLit).Value)
			if err == nil && text != r.String() && slices.Contains(f.subtests, strings.ReplaceAll(text, " ", "_")) {
				return true
			}
		}
	}
	return false
}

// scalar returns the constant that an expression is or points to, or nil.
func (s *source) scalar(n node) constant.Value {
	if is[*ast.CallExpr](n) && slices.Contains([]string{"playwright.Bool", "playwright.Int", "playwright.String", "new"}, fullName(s.callee(n))) {
		n = arguments(n)[0]
	}
	return s.constantOf(n)
}
