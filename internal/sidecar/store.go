// Package sidecar reads and writes the .healfix folder: baselines and decisions, which are
// committed, and event logs and screenshots, which are not.
//
// It takes no locks. A committed file is replaced atomically, and each log has one writer.
package sidecar

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Version is the version of every format in the sidecar.
const Version = 1

const (
	baselineFolder = "baseline"
	decisionFolder = "decisions"
	logFolder      = "events"
	shotFolder     = "shots"
)

const gitignore = `# Commit the settings, baseline, decisions and shim. The rest belongs to one machine.
/*
!/.gitignore
!/config.toml
!/baseline/
!/decisions/
!/shim/
*` + tempSuffix + "\n"

// A Store is the sidecar of one module. It is safe for concurrent use, by several processes too.
type Store struct {
	// Root is the module's folder, and Dir the sidecar's.
	Root, Dir string
}

// Open returns the sidecar in dir, which may be relative to root. It touches no file.
func Open(root, dir string) *Store {
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(root, dir)
	}
	return &Store{Root: root, Dir: dir}
}

// Folder makes the named folder within the sidecar, and the sidecar's .gitignore, and returns its path.
func (s *Store) Folder(name string) (string, error) {
	folder := s.path(name)
	err := os.MkdirAll(s.Dir, 0o777)
	if err == nil {
		err = s.within(func(root *os.Root) error { return root.MkdirAll(name, 0o777) })
	}
	if err != nil {
		return "", writeError(folder, err)
	}
	ignore := s.path(".gitignore")
	if _, err := os.Lstat(ignore); errors.Is(err, fs.ErrNotExist) {
		return folder, WriteAtomic(ignore, []byte(gitignore), 0o644)
	}
	return folder, nil
}

// Check reads the whole sidecar, and returns an error for each file that is damaged.
func (s *Store) Check() error {
	_, baselines := s.Baselines()
	_, decisions := s.Decisions()
	_, logs := s.History()
	return errors.Join(baselines, decisions, logs)
}

// path turns a slash path within the sidecar into a file name.
func (s *Store) path(file string) string { return filepath.Join(s.Dir, filepath.FromSlash(file)) }

// write replaces the file at a slash path within the sidecar.
func (s *Store) write(file string, data []byte) error {
	if _, err := s.Folder(filepath.Dir(file)); err != nil {
		return err
	}
	return WriteAtomic(s.path(file), data, 0o644)
}

func (s *Store) remove(files ...string) error {
	for _, file := range files {
		if err := s.within(func(root *os.Root) error { return root.Remove(file) }); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot remove %s: %w", s.path(file), cause(err))
		}
	}
	return nil
}

// within gives access to the sidecar's files that follows no link out of it: a checkout can hold any link.
func (s *Store) within(access func(*os.Root) error) error {
	root, err := os.OpenRoot(s.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return access(root)
}

// list returns, in order, the slash paths of the files below a folder whose names end in suffix.
// It passes over hidden files, such as editors and macOS leave.
func (s *Store) list(folder, suffix string, deep bool) ([]string, error) {
	entries, err := os.ReadDir(s.path(folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		file := folder + "/" + entry.Name()
		switch {
		case entry.IsDir() && deep:
			inner, err := s.list(file, suffix, deep)
			if err != nil {
				return nil, err
			}
			files = append(files, inner...)
		case !entry.IsDir() && strings.HasSuffix(file, suffix) && !strings.HasPrefix(entry.Name(), "."):
			files = append(files, file)
		}
	}
	return files, nil
}

// readEach reads the files, and reports all the damaged ones at once.
// A file that another process has removed meanwhile is left out.
func readEach[T any](files []string, read func(file string) (T, error)) ([]T, error) {
	var items []T
	var errs []error
	for _, file := range files {
		switch item, err := read(file); {
		case err == nil:
			items = append(items, item)
		case !errors.Is(err, fs.ErrNotExist):
			errs = append(errs, err)
		}
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	return items, nil
}
