package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File is the optional settings file, relative to the module root. The dir setting does not move it.
const File = ".healfix/config.toml"

// readFile applies the settings file. It is nil in the copy of this package that is built
// without toml.go, which gets the file's settings through the environment.
var readFile func(s *Settings, path string) error

// ModuleRoot returns the nearest folder, from dir upwards, that holds a go.mod.
func ModuleRoot(dir string) (string, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for dir = start; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && !info.IsDir() {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("no go.mod in %s or any folder above it; run healfix inside the module that holds the tests", start)
		}
	}
}

// Load returns the settings of the module at root: the defaults, then the file, then the environment.
func Load(root string) (Settings, error) { return LoadOver(root, Default()) }

// LoadOver is Load with other defaults.
func LoadOver(root string, s Settings) (Settings, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return Settings{}, err
	}
	if readFile != nil {
		if err := readFile(&s, filepath.Join(root, File)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Settings{}, err
		}
	}
	if err := s.readEnvironment(os.Environ()); err != nil {
		return Settings{}, err
	}
	if err := s.Validate(); err != nil {
		return Settings{}, err
	}
	if !filepath.IsAbs(s.Dir) {
		s.Dir = filepath.Join(root, s.Dir)
	}
	// The sidecar's .gitignore would hide the module's own files from git.
	if rel, err := filepath.Rel(s.Dir, root); err == nil && filepath.IsLocal(rel) {
		return Settings{}, fmt.Errorf("setting dir: %s holds the module itself; name a folder of its own, such as .healfix", s.Dir)
	}
	s.root = root
	return s, nil
}
