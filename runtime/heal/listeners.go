package heal

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mxschmitt/playwright-go"
)

// listeners records the adapters that stand in for a user's event handlers, so that RemoveListener finds them.
//
// Before v0.6100, playwright-go tells listeners apart by their code, and so takes all adapters for one. There an
// adapter that cannot go without its siblings is muted instead. Those versions also hold a lock while they call
// listeners, so mu is never held during a call to the emitter.
type listeners struct {
	mu      sync.Mutex
	adapted []*listener
	// owned are healfix's own, which users can neither count nor remove.
	owned []*listener
}

type listener struct {
	list             *listeners
	page             *pageShim
	event            string
	handler, adapter any
	muted            atomic.Bool
}

func (l *listeners) own(emitter playwright.EventEmitter, event string, handler any) {
	l.mu.Lock()
	l.owned = append(l.owned, &listener{event: event, adapter: handler})
	l.mu.Unlock()
	emitter.On(event, handler)
}

func (l *listeners) add(e *listener) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.adapted = append(l.adapted, e)
}

func (l *listeners) forget(gone func(*listener) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.adapted = slices.DeleteFunc(l.adapted, gone)
}

// of returns the listeners of one event, or of all for "".
func (l *listeners) of(event string) (adapted, owned []*listener) {
	l.mu.Lock()
	defer l.mu.Unlock()
	other := func(e *listener) bool { return event != "" && e.event != event }
	return slices.DeleteFunc(slices.Clone(l.adapted), other), slices.DeleteFunc(slices.Clone(l.owned), other)
}

// typedListener returns the adapter for a method such as OnPopup.
func typedListener[V any](l *listeners, page *pageShim, event string, handler func(V)) func(V) {
	e := &listener{list: l, event: event, handler: handler}
	adapter := func(payload V) {
		if !e.muted.Load() {
			handler(outward(page, payload))
		}
	}
	e.adapter = adapter
	l.add(e)
	return adapter
}

func (l *listeners) on(emitter playwright.EventEmitter, page *pageShim, event string, handler any) {
	emitter.On(event, l.adapt(page, event, handler, func(e *listener) any { return e.fire }))
}

// once uses an adapter with other code than on's, because old versions remove all that share the fired one's code.
func (l *listeners) once(emitter playwright.EventEmitter, page *pageShim, event string, handler any) {
	emitter.Once(event, l.adapt(page, event, handler, func(e *listener) any { return e.fireOnce }))
}

// adapt returns the handler itself unless it can receive an object. No event of playwright-go's has two payloads.
func (l *listeners) adapt(page *pageShim, event string, handler any, adapter func(*listener) any) any {
	t := reflect.TypeOf(handler)
	if t == nil || t.Kind() != reflect.Func || t.NumIn() != 1 || !mayCross(t.In(0)) {
		return handler
	}
	e := &listener{list: l, page: page, event: event, handler: handler}
	e.adapter = adapter(e)
	l.add(e)
	return e.adapter
}

func (e *listener) fire(payload ...any) {
	if e.muted.Load() {
		return
	}
	var args []reflect.Value
	for _, value := range payload {
		args = append(args, reflect.ValueOf(outward(e.page, value)))
	}
	reflect.ValueOf(e.handler).Call(args)
}

func (e *listener) fireOnce(payload ...any) {
	e.list.forget(func(other *listener) bool { return other == e })
	e.fire(payload...)
}

func (l *listeners) removeListener(emitter playwright.EventEmitter, event string, handler any) {
	adapted, _ := l.of(event)
	var leaving, staying []*listener
	for _, e := range adapted {
		if e.event == event && (e.muted.Load() || sameListener(e.handler, handler)) {
			leaving = append(leaving, e)
		} else {
			staying = append(staying, e)
		}
	}
	for _, e := range leaving {
		if slices.ContainsFunc(staying, func(other *listener) bool { return sameListener(other.adapter, e.adapter) }) {
			e.muted.Store(true)
			continue
		}
		l.forget(func(other *listener) bool { return other == e })
		emitter.RemoveListener(event, e.adapter)
	}
	emitter.RemoveListener(event, handler)
}

// sameListener asks this version of playwright-go whether removing b would remove a.
func sameListener(a, b any) bool {
	emitter := playwright.NewEventEmitter()
	emitter.On("event", a)
	emitter.RemoveListener("event", b)
	return emitter.ListenerCount("event") == 0
}

func (l *listeners) removeListeners(emitter playwright.EventEmitter, event string) {
	l.forget(func(e *listener) bool { return e.event == event })
	emitter.RemoveListeners(event)
	_, owned := l.of(event)
	for _, e := range owned {
		if e.event == event {
			emitter.On(event, e.adapter)
		}
	}
}

func (l *listeners) listenerCount(emitter playwright.EventEmitter, event string) int {
	adapted, owned := l.of(event)
	count := emitter.ListenerCount(event) - len(owned)
	for _, e := range adapted {
		if e.muted.Load() {
			count--
		}
	}
	return count
}
