package settings

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Limits, far above real use.
const (
	maxItems     = 1000
	maxTextBytes = 4096
	maxTime      = 10 * time.Minute
)

var (
	modes = []Mode{Off, Auto, Suggest, Assist}
	steps = []string{"reveal", "find-again", "gate", "ocr", "front", "scroll", "lazy", "network", "animation", "overlay"}

	attributeName = regexp.MustCompile(`^[\pL_:@][\pL\pN_:.-]*$`)
	languageName  = regexp.MustCompile(`^\w+(?:/\w+)?$`)
)

// Validate returns an error that names the first bad setting.
func (s Settings) Validate() error {
	for _, f := range s.fields() {
		if err := f.check(); err != nil {
			return fmt.Errorf("setting %s: %w", f.key, err)
		}
	}
	if s.ReviewScore > s.HealScore {
		return fmt.Errorf("setting review_score: %d is above heal_score, %d; lower it too", s.ReviewScore, s.HealScore)
	}
	return nil
}

// check judges one setting on its own.
func (f field) check() error {
	switch value := f.value().(type) {
	case Mode:
		return oneOf(value, modes)
	case time.Duration:
		return between(value, 0, maxTime)
	case float64:
		return between(value, 0, 1)
	case int:
		switch f.key {
		case "rounds":
			return between(value, 0, 3)
		case "ocr_attempts":
			return between(value, 1, 10)
		}
		return between(value, 1, 100)
	case string:
		return checkText(f.key, value)
	case []string:
		if len(value) > maxItems {
			return fmt.Errorf("%d items are over the limit of %d", len(value), maxItems)
		}
		if f.key == "ocr_languages" && len(value) == 0 {
			return errors.New(`names no language; to do without OCR, add "ocr" to skip_steps`)
		}
		for _, item := range value {
			if err := checkText(f.key, item); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkText judges a string, or one item of a list.
func checkText(key, text string) error {
	switch {
	case len(text) > maxTextBytes:
		return fmt.Errorf("a value of %d bytes is over the limit of %d", len(text), maxTextBytes)
	case key == "test_id_attribute":
		if text != "" && !attributeName.MatchString(text) {
			return fmt.Errorf("%.60q is not an attribute name such as \"data-testid\"", text)
		}
	case text == "":
		return errors.New("holds an empty value")
	case strings.Contains(text, "\b"), key == "dir" && strings.ContainsFunc(text, unicode.IsControl):
		// In double quotes, TOML reads the \t of C:\temp and the \b of a pattern as escapes.
		return fmt.Errorf("%.60q holds a control character; write a value with backslashes in 'single quotes'", text)
	case key == "ocr_languages" && !languageName.MatchString(text):
		return fmt.Errorf("%.60q is not a Tesseract language such as \"eng\"", text)
	case key == "skip_steps":
		return oneOf(text, steps)
	case holdsPatterns(key):
		_, err := regexp.Compile(text)
		return err
	}
	return nil
}

func between[T cmp.Ordered](value, least, most T) error {
	if least <= value && value <= most {
		return nil
	}
	return fmt.Errorf("%v is not between %v and %v", value, least, most)
}

func oneOf[T ~string](value T, known []T) error {
	if slices.Contains(known, value) {
		return nil
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	return fmt.Errorf("%.60q is not one of %s", value, strings.Join(names, ", "))
}
