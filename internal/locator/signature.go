package locator

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A parameter is what an argument or option accepts.
type parameter struct {
	name  string
	kinds []Kind
}

var (
	aString  = parameter{"a string", []Kind{KindText}}
	someText = parameter{"a string or regexp", []Kind{KindText, KindPattern}}
	aNumber  = parameter{"a number", []Kind{KindNumber}}
	aFlag    = parameter{"true or false", []Kind{KindFlag}}
	aLocator = parameter{"a locator", []Kind{KindChain}}
	aTarget  = parameter{"a selector or locator", []Kind{KindText, KindChain}}
)

type signature struct {
	arg     parameter
	options map[string]parameter
}

var exactOption = map[string]parameter{"Exact": aFlag}

// signatures lists the methods that a typed locator may use.
var signatures = map[string]signature{
	"Locator": {aTarget, map[string]parameter{"Has": aLocator, "HasNot": aLocator, "HasText": someText, "HasNotText": someText}},
	"Filter":  {options: map[string]parameter{"Has": aLocator, "HasNot": aLocator, "HasText": someText, "HasNotText": someText, "Visible": aFlag}},
	"GetByRole": {aString, map[string]parameter{
		"Name": someText, "Description": someText, "Level": aNumber, "Exact": aFlag, "IncludeHidden": aFlag,
		"Checked": aFlag, "Disabled": aFlag, "Expanded": aFlag, "Pressed": aFlag, "Selected": aFlag,
	}},
	"GetByAltText":     {someText, exactOption},
	"GetByLabel":       {someText, exactOption},
	"GetByPlaceholder": {someText, exactOption},
	"GetByText":        {someText, exactOption},
	"GetByTitle":       {someText, exactOption},
	"GetByTestId":      {arg: someText},
	"FrameLocator":     {arg: aString},
	"Describe":         {arg: aString},
	"Nth":              {arg: aNumber},
	"And":              {arg: aLocator},
	"Or":               {arg: aLocator},
	"Within":           {arg: aLocator},
	"First":            {},
	"Last":             {},
	"Visible":          {},
	"ContentFrame":     {},
	"Owner":            {},
}

// checkSignature reports what playwright-go's method would not accept.
func (l Link) checkSignature() error {
	want, known := signatures[l.Method]
	switch {
	case !known:
		return fmt.Errorf("%s makes no locator; use one of %s", l.Method, sortedNames(signatures))
	case want.arg.kinds == nil && l.Arg != nil:
		return fmt.Errorf("%s takes no argument", l.Method)
	case want.arg.kinds != nil && (l.Arg == nil || !slices.Contains(want.arg.kinds, l.Arg.Kind)):
		return fmt.Errorf("%s takes %s", l.Method, want.arg.name)
	}
	for _, name := range slices.Sorted(maps.Keys(l.Options)) {
		option, known := want.options[name]
		switch {
		case want.options == nil:
			return fmt.Errorf("%s takes no options", l.Method)
		case !known:
			return fmt.Errorf("%s has no option %s; it has %s", l.Method, name, sortedNames(want.options))
		case !slices.Contains(option.kinds, l.Options[name].Kind):
			return fmt.Errorf("option %s takes %s", name, option.name)
		}
	}
	return nil
}

func sortedNames[V any](byName map[string]V) string {
	return strings.Join(slices.Sorted(maps.Keys(byName)), ", ")
}
