package heal

import (
	"reflect"
	"sync"

	"github.com/mxschmitt/playwright-go"
)

// A shim wraps one of playwright-go's objects.
type shim interface{ unwrap() any }

var playwrightPath = reflect.TypeFor[playwright.Playwright]().PkgPath()

// inward returns an argument as playwright-go must get it, which casts objects to its private types:
// with every shim in it unwrapped, and every callback made to receive shims. The argument is never written to.
func inward[V any](page *pageShim, value V) V { return convertTo(&converter{page: page}, value) }

// outward returns a result as the user must get it: with every object in it wrapped.
func outward[V any](page *pageShim, value V) V {
	return convertTo(&converter{page: page, outward: true}, value)
}

func convertTo[V any](c *converter, value V) V {
	if converted, changed := c.convert(reflect.ValueOf(&value).Elem(), 0); changed {
		return converted.Interface().(V)
	}
	return value
}

// A converter copies the parts of a value that change on crossing the shim.
type converter struct {
	page    *pageShim
	outward bool
	tooDeep bool
}

// maxDepth is past the depth at which playwright-go refuses an argument, as it does a cyclic one.
const maxDepth = 256

func (c *converter) convert(v reflect.Value, depth int) (_ reflect.Value, changed bool) {
	c.tooDeep = c.tooDeep || depth > maxDepth
	if c.tooDeep || !mayCross(v.Type()) || v.IsZero() {
		return v, false
	}
	switch v.Kind() {
	case reflect.Interface:
		return c.convertObject(v, depth)
	case reflect.Func:
		return c.convertFunc(v), true
	case reflect.Pointer:
		elem, changed := c.convert(v.Elem(), depth+1)
		if !changed {
			return v, false
		}
		pointer := reflect.New(v.Type().Elem())
		pointer.Elem().Set(elem)
		return pointer, true
	case reflect.Map:
		return c.convertMap(v, depth)
	case reflect.Slice:
		return c.convertParts(v, v.Len(), reflect.Value.Index, depth)
	default:
		return c.convertParts(v, v.NumField(), reflect.Value.Field, depth)
	}
}

// convertObject converts what an interface holds. Data from the page holds no objects, so it is not searched.
func (c *converter) convertObject(v reflect.Value, depth int) (reflect.Value, bool) {
	held := v.Elem()
	if !c.outward {
		if shim, ok := held.Interface().(shim); ok {
			return reflect.ValueOf(shim.unwrap()), true
		}
		return c.convert(held, depth+1)
	}
	if !isPlaywrights(held) {
		return v, false
	}
	wrapped := reflect.ValueOf(wrap(c.page, held.Interface()))
	if !wrapped.Type().AssignableTo(v.Type()) {
		return v, false
	}
	return wrapped, true
}

func isPlaywrights(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && !v.IsNil() && v.Type().Elem().PkgPath() == playwrightPath
}

// convertFunc returns a function of the same type, whose arguments cross the other way.
func (c *converter) convertFunc(f reflect.Value) reflect.Value {
	page, outward, call := c.page, c.outward, f.Call
	if f.Type().IsVariadic() {
		call = f.CallSlice
	}
	each := func(values []reflect.Value, outward bool) []reflect.Value {
		for i, value := range values {
			if converted, changed := (&converter{page: page, outward: outward}).convert(value, 0); changed {
				values[i] = converted
			}
		}
		return values
	}
	return reflect.MakeFunc(f.Type(), func(args []reflect.Value) []reflect.Value {
		return each(call(each(args, !outward)), outward)
	})
}

func (c *converter) convertMap(v reflect.Value, depth int) (reflect.Value, bool) {
	var copied reflect.Value
	for entry := v.MapRange(); entry.Next(); {
		if item, changed := c.convert(entry.Value(), depth+1); changed {
			if !copied.IsValid() {
				copied = shallowCopy(v)
			}
			copied.SetMapIndex(entry.Key(), item)
		}
	}
	return copied, copied.IsValid()
}

// convertParts converts the items of a slice or the fields of a struct.
func (c *converter) convertParts(v reflect.Value, n int, part func(reflect.Value, int) reflect.Value, depth int) (reflect.Value, bool) {
	var copied reflect.Value
	for i := 0; i < n; i++ {
		if !part(v, i).CanInterface() {
			continue
		}
		if item, changed := c.convert(part(v, i), depth+1); changed {
			if !copied.IsValid() {
				copied = shallowCopy(v)
			}
			part(copied, i).Set(item)
		}
	}
	return copied, copied.IsValid()
}

func shallowCopy(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Slice:
		return reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
	case reflect.Map:
		copied := reflect.MakeMapWithSize(v.Type(), v.Len())
		for entry := v.MapRange(); entry.Next(); {
			copied.SetMapIndex(entry.Key(), entry.Value())
		}
		return copied
	default:
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		return copied
	}
}

var crossing sync.Map // reflect.Type -> bool

// mayCross reports whether a value of the type can hold or pass an object.
// Users' own structs are left alone, as playwright-go looks for no objects in them.
func mayCross(t reflect.Type) bool {
	known, ok := crossing.Load(t)
	if !ok {
		known = mentionsObject(t, map[reflect.Type]bool{})
		crossing.Store(t, known)
	}
	return known.(bool)
}

func mentionsObject(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	var parts []reflect.Type
	switch t.Kind() {
	case reflect.Interface:
		return t.NumMethod() == 0 || t.PkgPath() == playwrightPath
	case reflect.Pointer, reflect.Slice, reflect.Map:
		parts = append(parts, t.Elem())
	case reflect.Struct:
		for i := 0; t.PkgPath() == playwrightPath && i < t.NumField(); i++ {
			if t.Field(i).IsExported() {
				parts = append(parts, t.Field(i).Type)
			}
		}
	case reflect.Func:
		for i := 0; i < t.NumIn(); i++ {
			parts = append(parts, t.In(i))
		}
		for i := 0; i < t.NumOut(); i++ {
			parts = append(parts, t.Out(i))
		}
	}
	for _, part := range parts {
		if mentionsObject(part, seen) {
			return true
		}
	}
	return false
}

// as returns the engine's result as the method's, which is zero when the call was never sent.
func as[V any](result any) V {
	value, _ := result.(V)
	return value
}

// spread appends variadic arguments to the others.
func spread[V any](args []any, rest []V) []any {
	for _, arg := range rest {
		args = append(args, arg)
	}
	return args
}
