package heal

import (
	"fmt"
	"reflect"
	"strings"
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
	// traces counts the connection's running traces.
	traces *atomic.Int32
	// handlerError is a route handler's failure, which playwright-go returns from whichever call comes next.
	handlerError interface{ Get() error }
}

func readInternals(page playwright.Page) (in internals, err error) {
	missing := ""
	need(&in.timeouts, &missing, page, "timeoutSettings")
	need(&in.connection, &missing, page, "connection")
	need(&in.traces, &missing, page, "connection", "tracingCount")
	need(&in.handlerError, &missing, page, "connection", "err")
	need(new(string), &missing, page.Locator("*"), "selector")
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
