package heal

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/locator"
)

// rebuild returns playwright-go's own locator for a chain. One that ends at a frame locator gives the frame's element.
// Chains also come from files and from people, so a link that fits no method is an error.
func rebuild(frame playwright.Frame, chain locator.Chain) (_ playwright.Locator, err error) {
	defer func() {
		// Old versions panic on an argument of the wrong type.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%s: %v", chain, fault)
		}
	}()
	var built any = frame
	for _, link := range chain {
		if built, err = addLink(frame, built, link); err != nil {
			return nil, fmt.Errorf("%s: %w", link, err)
		}
	}
	switch built := built.(type) {
	case playwright.Locator:
		return built, built.Err()
	case playwright.FrameLocator:
		return built.Owner(), nil
	}
	return nil, errors.New("the locator is empty")
}

func addLink(frame playwright.Frame, from any, link locator.Link) (any, error) {
	method := reflect.ValueOf(builder(from, link.Method))
	if !method.IsValid() {
		return nil, errors.New("playwright-go has no such call here")
	}
	var args []reflect.Value
	arg, options := link.Arg, link.Options
	for i := 0; i < method.Type().NumIn(); i++ {
		t := method.Type().In(i)
		optional := method.Type().IsVariadic() && i == method.Type().NumIn()-1
		if optional {
			t = t.Elem()
		}
		v := reflect.New(t).Elem()
		switch {
		case t.Kind() == reflect.Struct:
			if len(options) == 0 {
				continue
			}
			for name, value := range options {
				if err := assign(frame, v.FieldByName(name), value); err != nil {
					return nil, fmt.Errorf("option %s: %w", name, err)
				}
			}
			options = nil
		case arg != nil:
			if err := assign(frame, v, *arg); err != nil {
				return nil, err
			}
			arg = nil
		case optional:
			continue
		default:
			return nil, errors.New("an argument is missing")
		}
		args = append(args, v)
	}
	if arg != nil || len(options) > 0 {
		return nil, errors.New("too many arguments")
	}
	return method.Call(args)[0].Interface(), nil
}

// assign stores a link's value in an argument or option.
func assign(frame playwright.Frame, into reflect.Value, value locator.Value) (err error) {
	if !into.IsValid() {
		return errors.New("playwright-go has no such option")
	}
	var plain any
	switch value.Kind {
	case locator.KindPattern:
		plain, err = regexp.Compile(value.Text)
	case locator.KindChain:
		plain, err = rebuild(frame, value.Chain)
	case locator.KindNumber:
		plain = value.Number
	case locator.KindFlag:
		plain = value.Flag
	default:
		plain = value.Text
	}
	if err != nil {
		return err
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	v := reflect.ValueOf(plain)
	if !v.Type().AssignableTo(into.Type()) && v.Kind() != into.Kind() {
		return fmt.Errorf("%s does not fit a %s", value, into.Type())
	}
	into.Set(v.Convert(into.Type()))
	return nil
}
