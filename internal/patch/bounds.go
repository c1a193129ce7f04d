package patch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Workspace returns the module folders of the go.work file that is in force in dir, or none.
func Workspace(dir string) ([]string, error) {
	file := os.Getenv("GOWORK")
	if file == "" || file == "auto" {
		file = findUpwards(dir, "go.work")
	}
	if file == "" || file == "off" {
		return nil, nil
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(file, content, nil)
	if err != nil {
		return nil, err
	}
	var modules []string
	for _, use := range work.Use {
		module := filepath.Clean(use.Path)
		if !filepath.IsAbs(module) {
			module = filepath.Join(filepath.Dir(file), module)
		}
		modules = append(modules, module)
	}
	return modules, nil
}

// Bounds are the folders of a module and of the others in its workspace. Nothing outside them is ever written.
type Bounds []string

// BoundsOf returns the bounds of the module at root.
func BoundsOf(root string) (Bounds, error) {
	modules, err := Workspace(root)
	var bounds Bounds
	for _, module := range append(modules, root) {
		bounds = append(bounds, Resolve(module))
	}
	return bounds, err
}

// Within returns the file's path below the innermost module that holds it, after following symbolic links.
func (b Bounds) Within(file string) (path string, err error) {
	file = Resolve(file)
	for _, module := range b {
		below, err := filepath.Rel(module, file)
		if err == nil && filepath.IsLocal(below) && (path == "" || len(below) < len(path)) {
			path = below
		}
	}
	if path == "" {
		return "", fmt.Errorf("%s is outside the module", file)
	}
	return filepath.ToSlash(path), nil
}

// Writable refuses a file that is outside the bounds, vendored, or git's own.
func (b Bounds) Writable(file string) error {
	switch path, err := b.Within(file); {
	case err != nil:
		return err
	case Vendored(path):
		return fmt.Errorf("%s is vendored", file)
	case slices.Contains(strings.Split(strings.ToLower(path), "/"), ".git"):
		return fmt.Errorf("%s belongs to git", file)
	}
	return nil
}

// Vendored reports whether a path that Within returned leads through a vendor folder.
func Vendored(path string) bool { return slices.Contains(strings.Split(path, "/"), "vendor") }

// Resolve follows the symbolic links in as much of an absolute path as exists.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Resolve(dir), filepath.Base(path))
	}
	return path
}

func findUpwards(dir, name string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// Relative returns the slash path from base to a file; an absolute one for a file on another Windows drive.
func Relative(base, file string) string {
	if name, err := filepath.Rel(base, file); err == nil {
		file = name
	}
	return filepath.ToSlash(file)
}
