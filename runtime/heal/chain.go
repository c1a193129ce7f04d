package heal

import (
	"reflect"
	"regexp"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/locator"
)

// A target is a page, frame or locator as the engine knows it.
type target struct {
	page *pageShim
	// frame is where the chain starts. It is nil for a locator that no chain describes, which is never healed.
	frame playwright.Frame
	chain locator.Chain
}

func (t target) healable() bool { return t.frame != nil && t.page != nil && t.page.state != nil }

// then returns the target with a link for a call that the user's code has just made.
func (t target) then(method string, args []any, options any) target {
	unknown := target{page: t.page}
	if !t.healable() || len(args) > 1 {
		return unknown
	}
	link := locator.Link{Method: method, Stack: callers().stack}
	for _, arg := range args {
		value, ok := t.linkValue(reflect.ValueOf(arg))
		if !ok {
			return unknown
		}
		link.Arg = &value
	}
	for name, option := range setFields(options) {
		value, ok := t.linkValue(option)
		if !ok {
			return unknown
		}
		link = link.With(name, value)
	}
	return target{t.page, t.frame, t.chain.Then(link)}
}

func (t target) linkValue(v reflect.Value) (_ locator.Value, ok bool) {
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return locator.Value{}, false
	}
	switch value := v.Interface().(type) {
	case *regexp.Regexp:
		return locator.Value{Kind: locator.KindPattern, Text: value.String()}, true
	case *locatorShim:
		return locator.Nested(value.chain), value.frame == t.frame
	}
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.String:
		return locator.Text(v.String()), true
	case reflect.Bool:
		return locator.Flag(v.Bool()), true
	case reflect.Int:
		return locator.Number(int(v.Int())), true
	}
	return locator.Value{}, false
}

// setFields returns the fields that are set in a method's options, given as its variadic slice.
// playwright-go ignores the options unless there is exactly one struct.
func setFields(options any) map[string]reflect.Value {
	list := reflect.ValueOf(options)
	if !list.IsValid() || list.Len() != 1 {
		return nil
	}
	fields, option := map[string]reflect.Value{}, list.Index(0)
	for i := 0; i < option.NumField(); i++ {
		v := option.Field(i)
		if v.IsZero() || !v.CanInterface() {
			continue
		}
		if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		fields[option.Type().Field(i).Name] = v
	}
	return fields
}
