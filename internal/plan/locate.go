package plan

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/pwtypes"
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

// A finder finds the calls of one run.
type finder struct {
	*source
	frames map[locator.Site]*frame
	test   node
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
	// The link was made by All, through a function value, or in another module's helper.
	for _, call := range calls {
		if _, own := f.bodyOf(call); own || link.Arg == nil || pwtypes.Declares(f.callee(call)) {
			continue
		}
		for _, arg := range arguments(call) {
			s := &spot{call: call, indirect: true, values: map[string]*written{}}
			if link.Arg.Text != "" && f.read(s, "", *link.Arg, arg, nil, stack) && s.unexplained == 0 {
				spots = append(spots, s)
			}
		}
	}
	return spots, len(spots) > 0 || !stack[0].edited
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
	w.readings = narrowed(readings, func(r reading) bool { return !r.guessed })
	s.unexplained += unexplained
	return len(readings) > 0
}

// scalar returns the constant that an expression is or points to, or nil.
func (s *source) scalar(n node) constant.Value {
	if is[*ast.CallExpr](n) && slices.Contains([]string{"playwright.Bool", "playwright.Int", "playwright.String", "new"}, fullName(s.callee(n))) {
		n = arguments(n)[0]
	}
	return s.constantOf(n)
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
