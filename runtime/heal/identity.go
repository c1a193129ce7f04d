package heal

import (
	"reflect"
	"runtime"
	"sync"
	"weak"
)

// identities gives each object one shim, and keeps neither alive. A shim holds its object, so the address
// cannot be reused while the entry is good. A shim with state must outlive the user's last reference to it:
// the listeners and route handlers that it gives its object see to that.
var identities = struct {
	sync.Mutex
	shims map[identity]any // weak.Pointer to a shim
}{shims: map[identity]any{}}

type identity struct {
	kind    reflect.Type
	address uintptr
}

// intern returns the object's shim, made by create if it has none.
func intern[S any](object any, create func() *S) *S {
	key := identity{reflect.TypeOf(object), reflect.ValueOf(object).Pointer()}
	identities.Lock()
	defer identities.Unlock()
	if known, ok := identities.shims[key].(weak.Pointer[S]); ok {
		if shim := known.Value(); shim != nil {
			return shim
		}
	}
	shim := create()
	if shim == nil {
		return nil
	}
	entry := weak.Make(shim)
	identities.shims[key] = entry
	runtime.AddCleanup(shim, func(key identity) {
		identities.Lock()
		defer identities.Unlock()
		if identities.shims[key] == any(entry) {
			delete(identities.shims, key)
		}
	}, key)
	return shim
}

// existing returns the object's shim, or nil.
func existing[S any](object any) *S { return intern(object, func() *S { return nil }) }
