package settings

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

const prefix = "HEALFIX_"

// Variables that healfix's own processes pass to each other. They are not settings.
const (
	// RunVariable holds the id of a "healfix test" run.
	RunVariable = prefix + "RUN"
	// OCRHelperVariable holds the path of the program that runs Tesseract.
	OCRHelperVariable = prefix + "OCR_HELPER"
)

var notSettings = []string{RunVariable, OCRHelperVariable}

func variable(key string) string { return prefix + strings.ToUpper(key) }

// readEnvironment takes an empty variable as unset, which is how CI systems pass a missing input.
func (s *Settings) readEnvironment(environ []string) error {
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		key, ours := strings.CutPrefix(strings.ToUpper(name), prefix)
		if !ours || strings.TrimSpace(value) == "" || slices.Contains(notSettings, prefix+key) {
			continue
		}
		if err := s.set(strings.ToLower(key), value, variable); err != nil {
			return fmt.Errorf("environment variable %s: %w", name, err)
		}
	}
	return nil
}

// Environ returns a NAME=value pair for each setting that differs from the default.
func (s Settings) Environ() []string {
	defaults := Default()
	if s.Dir == filepath.Join(s.root, defaults.Dir) {
		s.Dir = defaults.Dir
	}
	var environ []string
	standard := defaults.fields()
	for i, f := range s.fields() {
		if text := f.text(); text != standard[i].text() {
			environ = append(environ, variable(f.key)+"="+text)
		}
	}
	return environ
}

// text writes the field so that parse reads the same value back.
func (f field) text() string {
	list, isList := f.value().([]string)
	if !isList {
		return fmt.Sprint(f.value())
	}
	text, _ := json.Marshal(append([]string{}, list...)) // strings always encode
	return string(text)
}
