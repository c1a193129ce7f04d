package settings

import (
	"fmt"
	"reflect"
	"strings"
)

// A field is one setting of a Settings value.
type field struct {
	key string
	// pointer leads to the value.
	pointer any
}

func (s *Settings) fields() []field {
	var fields []field
	value := reflect.ValueOf(s).Elem()
	for _, f := range reflect.VisibleFields(value.Type()) {
		if key := f.Tag.Get("toml"); key != "" {
			fields = append(fields, field{key, value.FieldByIndex(f.Index).Addr().Interface()})
		}
	}
	return fields
}

func (f field) value() any { return reflect.ValueOf(f.pointer).Elem().Interface() }

// set gives the named setting a value, which is a string or a []string.
// spell turns a key into the form that the user would write.
func (s *Settings) set(key string, value any, spell func(key string) string) error {
	fields := s.fields()
	for _, f := range fields {
		if f.key == key {
			if err := f.parse(value); err != nil {
				return err
			}
			return f.check()
		}
	}
	for _, f := range fields {
		if resembles(key, f.key) {
			return fmt.Errorf("unknown setting; did you mean %s?", spell(f.key))
		}
	}
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = spell(f.key)
	}
	return fmt.Errorf("unknown setting; the settings are %s", strings.Join(keys, ", "))
}

// resembles reports whether two keys differ by case, punctuation and one slip of the hand at most.
func resembles(typed, key string) bool {
	bare := strings.NewReplacer("_", "", "-", "", ".", "", " ", "")
	a, b := bare.Replace(strings.ToLower(typed)), bare.Replace(key)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 2 && len(b) <= 2
}
