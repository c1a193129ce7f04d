package shimgen

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
)

// seeds are the interfaces that healfix has business with. Any other is wrapped only if it can reach one of them.
var seeds = []string{
	"Browser", "BrowserContext", "Page", "Frame", "FrameLocator", "Locator", "LocatorAssertions",
	"Keyboard", "Mouse", "Touchscreen",
}

// api is one version of playwright-go, and the interfaces of it that need a shim.
type api struct {
	pkg     *types.Package
	wrapped map[string]*types.Interface
}

func readAPI(pkg *types.Package) (*api, error) {
	interfaces := map[string]*types.Interface{}
	for _, name := range pkg.Scope().Names() {
		if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && object.Exported() {
			if iface, ok := object.Type().Underlying().(*types.Interface); ok {
				interfaces[name] = iface
			}
		}
	}
	a := &api{pkg, map[string]*types.Interface{}}
	for _, name := range seeds {
		if a.wrapped[name] = interfaces[name]; interfaces[name] == nil {
			return nil, fmt.Errorf("%s has no interface %s: it is not a playwright-go that healfix supports", pkg.Path(), name)
		}
	}
	// No wrapped object hands out a BindingCall; playwright-go only uses it inside.
	delete(interfaces, "BindingCall")
	for grew := true; grew; {
		grew = false
		for name, iface := range interfaces {
			if a.wrapped[name] == nil && a.reaches(iface) {
				a.wrapped[name], grew = iface, true
			}
		}
	}
	return a, nil
}

func (a *api) names() []string { return slices.Sorted(maps.Keys(a.wrapped)) }

// reaches reports whether a method of the interface takes or hands out a wrapped object.
func (a *api) reaches(iface *types.Interface) bool {
	for method := range iface.Methods() {
		if a.holds(method.Type(), false, nil) {
			return true
		}
	}
	return false
}

// crosses reports whether a value of the type must be converted between the user and playwright-go.
func (a *api) crosses(t types.Type) bool { return a.holds(t, true, nil) }

// holds reports whether the type mentions a wrapped interface or, if countAny is set, the empty one.
// within lists the named types being searched, which ends the search of a recursive one.
func (a *api) holds(t types.Type, countAny bool, within []*types.Named) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if t.Obj().Pkg() != a.pkg || slices.Contains(within, t) {
			return false
		}
		return a.wrapped[t.Obj().Name()] != nil || a.holds(t.Underlying(), countAny, append(within, t))
	case *types.Interface:
		return countAny && t.Empty()
	case interface{ Elem() types.Type }:
		return a.holds(t.Elem(), countAny, within)
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() && a.holds(field.Type(), countAny, within) {
				return true
			}
		}
	case *types.Tuple:
		for v := range t.Variables() {
			if a.holds(v.Type(), countAny, within) {
				return true
			}
		}
	case *types.Signature:
		return a.holds(t.Params(), countAny, within) || a.holds(t.Results(), countAny, within)
	}
	return false
}

func (a *api) methods(receiver string) []method {
	var methods []method
	for m := range a.wrapped[receiver].Methods() {
		methods = append(methods, newMethod(receiver, m))
	}
	return methods
}
