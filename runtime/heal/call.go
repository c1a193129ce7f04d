package heal

import (
	"reflect"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/engine"
)

// A call is one use of a target, as the user wrote it.
type call struct {
	method string
	args   []any
	// options is the method's variadic slice of options, or nil if it takes none.
	options any

	negated, firstMatch bool
	// fallback is the timeout in milliseconds that stands in for the page's, as the assertions' does.
	fallback *float64
	// budget, if not 0, is what an enclosing call has left of the timeout.
	budget time.Duration
}

// A sender makes the real call on a subject: a locator, a selector or assertions. A limit of 0 is the original timeout.
type sender[S any] func(subject S, limit time.Duration) (any, error)

func (w *locatorShim) do(c call, send sender[playwright.Locator]) (any, error) {
	if w.Err() != nil {
		return send(w.rawLocator, 0)
	}
	return w.perform(c, func(other playwright.Locator, limit time.Duration) (any, error) {
		if other == nil {
			other = w.rawLocator
		}
		return send(other, limit)
	})
}

// doSelector performs a selector method. A replacement goes back into that same method, as the one
// selector string that playwright-go makes of its chain.
func (t target) doSelector(selector string, c call, send sender[string]) (any, error) {
	if t.healable() {
		link := locator.Select(selector)
		link.Inline, link.Stack = true, callers().stack
		t.chain, c.firstMatch = locator.Chain{link}, t.takesFirstMatch(c.options)
	}
	return t.perform(c, func(other playwright.Locator, limit time.Duration) (any, error) {
		if other == nil {
			return send(selector, limit)
		}
		return send(selectorOf(other), limit)
	})
}

// takesFirstMatch is false for the methods without a Strict option, which take every match.
func (t target) takesFirstMatch(options any) bool {
	if options == nil {
		return false
	}
	if _, ok := reflect.TypeOf(options).Elem().FieldByName("Strict"); !ok {
		return false
	}
	if strict, ok := setFields(options)["Strict"]; ok {
		return !reflect.Indirect(strict).Bool()
	}
	return !strictSelectors(t.page.rawPage)
}

// perform passes a call through the engine. send gets nil for the original locator.
func (t target) perform(c call, send sender[playwright.Locator]) (any, error) {
	if !t.healable() {
		noteInput(t.page, c.method, c.args)
		return send(nil, c.budget)
	}
	return guard(t.page, func(send engineSend) (any, error) {
		described := t.describe(c)
		described.Send = func(chain locator.Chain, limit time.Duration) (any, error) {
			result, err := send(chain, limit)
			return result, retime(err, limit, described.Timeout)
		}
		return t.page.do(described)
	}, func(chain locator.Chain, limit time.Duration) (any, error) {
		if limit == 0 {
			limit = c.budget
		}
		if chain == nil {
			return send(nil, limit)
		}
		other, err := rebuild(t.frame, chain)
		if err != nil {
			return nil, err
		}
		return send(other, limit)
	})
}

// describe returns the call in the engine's terms, all but Send.
func (t target) describe(c call) engine.Call {
	from := callers()
	described := engine.Call{
		Test: t.page.test().state, Page: t.page.state, Frame: frameView{t.page, t.frame}, Chain: t.chain,
		Stack: from.stack, InHandler: from.inHandler,
		Method: c.method, Args: plainArgs(c.args), Negated: c.negated, FirstMatch: c.firstMatch,
	}
	for name, v := range setFields(c.options) {
		if described.Options == nil {
			described.Options = map[string]any{}
		}
		described.Options[name] = plainValue(v)
	}
	switch own, ok := described.Options["Timeout"].(float64); {
	case c.budget > 0:
		described.Timeout = c.budget
	case ok:
		described.Timeout = duration(own)
	case c.fallback != nil:
		described.Timeout = duration(*c.fallback)
	default:
		described.Timeout = duration(t.page.internals.timeouts.Timeout())
	}
	return described
}

func plainArgs(args []any) []any {
	var plain []any
	for _, arg := range args {
		values, ok := arg.(playwright.SelectOptionValues)
		if !ok {
			plain = append(plain, plainValue(reflect.ValueOf(arg)))
			continue
		}
		for _, texts := range []*[]string{values.ValuesOrLabels, values.Values, values.Labels} {
			if texts != nil {
				plain = spread(plain, *texts)
			}
		}
	}
	return plain
}

// plainValue follows a pointer to a string, number or flag, and turns an enum into a string.
func plainValue(v reflect.Value) any {
	if !v.IsValid() {
		return nil
	}
	switch scalar := reflect.Indirect(v); scalar.Kind() {
	case reflect.String:
		return scalar.String()
	case reflect.Bool, reflect.Int, reflect.Float64:
		return scalar.Interface()
	}
	return v.Interface()
}

// All gives each item this locator's chain, and not a healed one, so that the item's calls point at the user's source.
func (w *locatorShim) All() ([]playwright.Locator, error) {
	result, err := w.do(call{method: "All"}, func(original playwright.Locator, _ time.Duration) (any, error) {
		return original.All()
	})
	items := as[[]playwright.Locator](result)
	for i := range items {
		items[i] = w.Nth(i)
	}
	return items, err
}
