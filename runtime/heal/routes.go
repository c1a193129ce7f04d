package heal

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mxschmitt/playwright-go"
)

// routes records the adapters that stand in for a user's route handlers. Unroute compares code, and so takes all
// adapters of one URL for the same. One that cannot go without the others is muted: it lets each request fall through.
type routes struct {
	mu      sync.Mutex
	entries []*routeEntry
}

type routeEntry struct {
	list    *routes
	page    *pageShim
	url     any
	handler func(playwright.Route)
	// times is how often the handler may run; 0 is always.
	times int64
	runs  atomic.Int64
	muted atomic.Bool
}

// A router is a page or a context.
type router interface {
	Route(url any, handler func(playwright.Route), times ...int) error
	Unroute(url any, handlers ...func(playwright.Route)) error
}

func (r *routes) route(raw router, page *pageShim, url any, handler func(playwright.Route), times []int) error {
	e := &routeEntry{list: r, page: page, url: url, handler: handler}
	if len(times) > 0 {
		e.times = int64(times[0])
	}
	r.mu.Lock()
	r.entries = append(r.entries, e)
	r.mu.Unlock()
	return raw.Route(url, e.handle, times...)
}

func (e *routeEntry) handle(route playwright.Route) {
	if e.runs.Add(1) == e.times {
		e.list.drop(func(other *routeEntry) bool { return other == e })
	}
	if e.muted.Load() {
		_ = route.Fallback() // fails only when the page has gone
		return
	}
	defer func() {
		if value := recover(); value != nil {
			text := fmt.Sprint(value)
			lastRoutePanic.Store(&text)
			panic(value)
		}
	}()
	e.handler(outward(e.page, route))
}

// lastRoutePanic is the text of a handler's panic, which playwright-go turns into the error of the next request.
var lastRoutePanic atomic.Pointer[string]

// isRoutePanic tells that error from a request's own. A handler that panics because its page has closed
// says the same as any request to that page, so it does not count.
func isRoutePanic(err error) bool {
	text := lastRoutePanic.Load()
	return err != nil && text != nil && err.Error() == *text && !errors.Is(err, playwright.ErrTargetClosed)
}

func (r *routes) unroute(raw router, url any, handlers []func(playwright.Route)) error {
	ofURL := func(e *routeEntry) bool { return sameURL(e.url, url) }
	if len(handlers) != 1 || handlers[0] == nil {
		r.drop(ofURL)
		return raw.Unroute(url, handlers...)
	}
	if r.mute(ofURL, handlers[0]) {
		r.drop(ofURL)
		if err := raw.Unroute(url, new(routeEntry).handle); err != nil {
			return err
		}
	}
	// The handler may also have been given to the page before Wrap.
	return raw.Unroute(url, handlers...)
}

// mute mutes the handler's entries for a URL, and reports whether that leaves none.
func (r *routes) mute(ofURL func(*routeEntry) bool, handler func(playwright.Route)) (all bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	all = true
	for _, e := range r.entries {
		if !ofURL(e) {
			continue
		}
		if reflect.ValueOf(e.handler).Pointer() == reflect.ValueOf(handler).Pointer() {
			e.muted.Store(true)
		}
		all = all && e.muted.Load()
	}
	return all
}

// forget takes the result of UnrouteAll, and returns it.
func (r *routes) forget(err error) error {
	r.drop(func(*routeEntry) bool { return true })
	return err
}

func (r *routes) drop(gone func(*routeEntry) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.entries = slices.DeleteFunc(r.entries, gone)
}

// sameURL compares globs and regular expressions. playwright-go cannot compare predicates either.
func sameURL(a, b any) bool {
	switch a := a.(type) {
	case string:
		return b == any(a)
	case *regexp.Regexp:
		b, ok := b.(*regexp.Regexp)
		return ok && a.String() == b.String()
	}
	return false
}
