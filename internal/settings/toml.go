package settings

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/BurntSushi/toml"
)

const maxFileBytes = 256 << 10

func init() { readFile = (*Settings).readTOML }

func (s *Settings) readTOML(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return err
	}
	if err := s.applyTOML(data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (s *Settings) applyTOML(data []byte) error {
	if len(data) > maxFileBytes {
		return fmt.Errorf("the file is over the limit of %d KiB", maxFileBytes>>10)
	}
	var table map[string]any
	if err := toml.Unmarshal(data, &table); err != nil {
		return err
	}
	return s.applyTable("", table)
}

// applyTable walks into sub-tables only to name their keys in the error; no setting lives in one.
func (s *Settings) applyTable(parent string, table map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := parent + name
		if inner, isTable := table[name].(map[string]any); isTable && len(inner) > 0 {
			return s.applyTable(key+".", inner)
		}
		value, err := textOf(table[name])
		if err == nil {
			err = s.set(key, value, func(key string) string { return key })
		}
		if err != nil {
			return fmt.Errorf("%.60q: %w", key, err)
		}
	}
	return nil
}

// textOf turns a TOML value into what set takes, so that the file and the environment share one set of rules.
func textOf(value any) (any, error) {
	switch value := value.(type) {
	case string, bool, int64, float64:
		return fmt.Sprint(value), nil
	case []any:
		list := make([]string, len(value))
		for i, item := range value {
			text, isText := item.(string)
			if !isText {
				return nil, fmt.Errorf("item %d is not a string", i+1)
			}
			list[i] = text
		}
		return list, nil
	}
	return nil, errors.New("no setting is a table or a date; write key = value at the top level")
}
