package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// parse sets the field from text as people type it, or from a list of such texts.
func (f field) parse(value any) (err error) {
	text, isText := value.(string)
	if list, isList := f.pointer.(*[]string); isList {
		if isText {
			*list, err = parseList(f.key, text)
		} else {
			*list = value.([]string)
		}
		return err
	}
	if !isText {
		return errors.New("takes one value, not a list")
	}
	text = strings.TrimSpace(text)
	switch pointer := f.pointer.(type) {
	case *string:
		*pointer = text
	case *Mode:
		*pointer = Mode(strings.ToLower(text))
	case *bool:
		*pointer, err = parseSwitch(text)
	case *int:
		*pointer, err = parseWhole(text)
	case *float64:
		*pointer, err = parseFraction(text)
	case *time.Duration:
		*pointer, err = parseDuration(text)
	}
	return err
}

func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("%.60q is neither true nor false", text)
}

func parseWhole(text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("%.60q is not a whole number", text)
	}
	return number, nil
}

func parseFraction(text string) (float64, error) {
	digits, percent := strings.CutSuffix(text, "%")
	number, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
	if err != nil {
		return 0, fmt.Errorf("%.60q is not a number such as 0.6 or 60%%", text)
	}
	if percent {
		number /= 100
	}
	return number, nil
}

// parseDuration refuses a bare number: Playwright's users would mean milliseconds, others seconds.
func parseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil {
		return 0, fmt.Errorf("%.60q is not a time with a unit, such as \"500ms\" or \"3s\"", text)
	}
	return duration, nil
}

var (
	jsonList  = regexp.MustCompile(`^\s*\[\s*(?:\]|".*"\s*,?\s*\])\s*$`)
	testNames = regexp.MustCompile(`^[\w/, ]+$`)
)

// parseList reads a list from one string: a JSON array, names with commas or spaces between them,
// or one regular expression, in which a comma is no separator.
func parseList(key, text string) ([]string, error) {
	if jsonList.MatchString(text) {
		var list []string
		if err := json.Unmarshal([]byte(text), &list); err != nil {
			return nil, fmt.Errorf("not a JSON array of strings (a backslash is written twice there): %w", err)
		}
		return list, nil
	}
	if holdsPatterns(key) && (key != "skip_tests" || !testNames.MatchString(text)) {
		return []string{text}, nil
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '+' || unicode.IsSpace(r) }), nil
}

func holdsPatterns(key string) bool {
	return key == "ocr_patterns" || key == "skip_tests" || key == "skip_locators" || key == "vet_banned"
}
