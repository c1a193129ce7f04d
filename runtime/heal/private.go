package heal

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/mxschmitt/playwright-go"
)

// This file holds all that the shim reads of playwright-go's private state. None of it has a getter, and
// watching the setters would miss what was set before Wrap, or on the unwrapped context after it.
// Every supported version has these fields. Pages of a version without them are left alone.

// field returns a struct's field, private or not, following pointers along the path. It is invalid if there is none.
func field(object any, path ...string) reflect.Value {
	v := reflect.ValueOf(object)
	for _, name := range path {
		if v = reflect.Indirect(v); v.Kind() != reflect.Struct || !v.CanAddr() {
			return reflect.Value{}
		}
		if v = v.FieldByName(name); !v.IsValid() {
			return v
		}
		v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	}
	return v
}

// fieldAs returns the field, or else its address, as a V.
func fieldAs[V any](object any, path ...string) (value V, ok bool) {
	v := field(object, path...)
	if !v.IsValid() {
		return value, false
	}
	if value, ok = v.Addr().Interface().(V); ok {
		return value, true
	}
	value, ok = v.Interface().(V)
	return value, ok
}

// internals is a page's private state.
type internals struct {
	timeouts   interface{ Timeout(...float64) float64 }
	connection interface {
		WrapAPICall(call func() (any, error), internal bool) (any, error)
	}
	// zones holds what the trace will say of the request that is about to be sent.
	zones *sync.Map
	// traces counts the connection's running traces.
	traces *atomic.Int32
	// handlerError is a route handler's failure, which playwright-go returns from whichever call comes next.
	handlerError interface {
		Get() error
		Set(error)
	}
}

func readInternals(page playwright.Page) (in internals, err error) {
	missing := ""
	need(&in.timeouts, &missing, page, "timeoutSettings")
	need(&in.connection, &missing, page, "connection")
	need(&in.zones, &missing, page, "connection", "apiZone")
	need(&in.traces, &missing, page, "connection", "tracingCount")
	need(&in.handlerError, &missing, page, "connection", "err")
	need(new(string), &missing, page.Locator("*"), "selector")
	need(new(channel), &missing, page.MainFrame(), "channel")
	if missing != "" {
		return in, fmt.Errorf("this version of playwright-go has no %s that healfix can read; update healfix", missing)
	}
	return in, nil
}

func need[V any](into *V, missing *string, object any, path ...string) {
	var ok bool
	if *into, ok = fieldAs[V](object, path...); !ok {
		*missing = strings.Join(path, ".")
	}
}

// untraced makes one request that neither a trace nor the inspector shows. playwright-go's own mark for that is not enough:
// the request's stack is still added to the trace, and old versions misspell the mark.
func (in internals) untraced(request func() (any, error)) (any, error) {
	return in.connection.WrapAPICall(func() (any, error) {
		if in.traces.Load() == 0 {
			return request()
		}
		// Old versions have one zone for all goroutines.
		for _, key := range []any{"apiZone", thisGoroutine().id} {
			if zone, ok := in.zones.Load(key); ok {
				blank := reflect.New(reflect.TypeOf(zone))
				if metadata, ok := fieldAs[*map[string]any](blank.Interface(), "metadata"); ok {
					*metadata = map[string]any{"internal": true}
					in.zones.Store(key, blank.Elem().Interface())
				}
			}
		}
		return request()
	}, true)
}

// A channel sends an object's requests to the driver.
type channel interface {
	Send(method string, params ...any) (any, error)
}

// waitAttached asks the driver directly, because playwright-go's waits make a handle for the element,
// which takes time and lives as long as the document.
func waitAttached(frame playwright.Frame, selector string, timeout float64) (any, error) {
	params := map[string]any{"selector": selector, "state": "attached", "strict": false, "omitReturnValue": true}
	to, _ := fieldAs[channel](frame, "channel")
	if timed, ok := to.(interface {
		SendWithTimeout(method string, timeout *float64, params ...any) (any, error)
	}); ok {
		return timed.SendWithTimeout("waitForSelector", &timeout, params)
	}
	params["timeout"] = timeout
	return to.Send("waitForSelector", params)
}

// selectorOf returns the one selector string that an unwrapped locator stands for.
func selectorOf(raw playwright.Locator) string {
	selector, _ := fieldAs[string](raw, "selector")
	return selector
}

// strictSelectors reports whether the page's context was made with StrictSelectors.
func strictSelectors(page playwright.Page) bool {
	strict, _ := fieldAs[*bool](page, "browserContext", "options", "StrictSelectors")
	return strict != nil && *strict
}
