package instrument

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// An overlay is the go command's -overlay file: the user's own entries, and ours on top.
type overlay struct {
	Replace map[string]string
	scratch string
	written int
}

// newOverlay starts from the user's overlay file, if one is named.
func newOverlay(g *goTool, users, scratch string) (*overlay, error) {
	o := &overlay{Replace: map[string]string{}, scratch: scratch}
	if users == "" {
		return o, nil
	}
	data, err := os.ReadFile(g.abs(users))
	if err != nil {
		return nil, err
	}
	var own overlay
	if err := json.Unmarshal(data, &own); err != nil {
		return nil, fmt.Errorf("%s: %w", users, err)
	}
	for path, actual := range own.Replace {
		if actual != "" {
			actual = g.abs(actual)
		}
		o.Replace[g.abs(path)] = actual
	}
	return o, nil
}

// actual returns the file that the go command reads for path.
func (o *overlay) actual(path string) string {
	if actual, replaced := o.Replace[path]; replaced {
		return actual
	}
	return path
}

func (o *overlay) read(path string) ([]byte, error) { return os.ReadFile(o.actual(path)) }

// put makes the go command see data at path.
func (o *overlay) put(path string, data []byte) error {
	o.written++
	o.Replace[path] = filepath.Join(o.scratch, strconv.Itoa(o.written)+"-"+filepath.Base(path))
	return os.WriteFile(o.Replace[path], data, 0o666)
}

// save writes the overlay file and returns its path.
func (o *overlay) save() (string, error) {
	data, err := json.Marshal(o)
	if err != nil {
		return "", err
	}
	path := filepath.Join(o.scratch, "overlay.json")
	return path, os.WriteFile(path, data, 0o666)
}
