package instrument

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/healfix/healfix/internal/sidecar"
)

// staleAfter is how long an unused cache entry is kept.
const staleAfter = 5 * 24 * time.Hour

// A cache is a folder of generated trees, shared by all modules and processes. A tree's folder is named by its
// contents and never changes, so the go command's own cache holds for it. An index file leads from the inputs to it.
type cache string

// openCache returns the user's cache, or a folder in scratch where there is none to write to.
func openCache(scratch string) cache {
	dir, err := os.UserCacheDir()
	if dir = filepath.Join(dir, "healfix", "build"); err != nil || checkWritable(dir) != nil {
		return cache(scratch)
	}
	return cache(dir)
}

// checkWritable makes the folder and tries a file in it.
func checkWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "write to", Path: dir, Err: failed.Err}
	} else if err != nil {
		return err
	}
	_ = probe.Close()
	return os.Remove(probe.Name())
}

// get returns the folder with the tree that build makes from the given files and key.
func (c cache) get(key string, inputs []string, build func() (tree, error)) (string, error) {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, key)
	for _, input := range inputs {
		info, err := os.Stat(input)
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintln(sum, input, info.Size(), info.ModTime().UnixNano())
	}
	index := filepath.Join(string(c), fmt.Sprintf("index-%.12x", sum.Sum(nil)))
	if name, err := os.ReadFile(index); err == nil && len(name) > 0 {
		if dir := filepath.Join(string(c), string(name)); touch(dir) && touch(index) {
			return dir, nil
		}
	}
	files, err := build()
	if err != nil {
		return "", err
	}
	c.removeStale()
	dir, err := c.store(files)
	if err != nil {
		return "", err
	}
	return dir, sidecar.WriteAtomic(index, []byte(filepath.Base(dir)), 0o666)
}

func (c cache) store(files tree) (string, error) {
	sum := sha256.New()
	for _, name := range files.names() {
		_, _ = fmt.Fprintf(sum, "%q %d %s", name, len(files[name]), files[name])
	}
	// playwright-go looks at the name of its folder when it reads stacks, so this one follows the module cache's.
	dir := filepath.Join(string(c), fmt.Sprintf("playwright-go@%.8x", sum.Sum(nil)))
	if touch(dir) {
		return dir, nil
	}
	partial, err := os.MkdirTemp(string(c), "partial-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(partial) }()
	if err := files.write(partial); err != nil {
		return "", err
	}
	// Another process may have got there first, with the same files.
	if err := os.Rename(partial, dir); err != nil && !touch(dir) {
		return "", err
	}
	return dir, nil
}

func (t tree) write(dir string) error {
	for name, data := range t {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// touch marks an entry as used, and reports whether it exists.
func touch(path string) bool { return os.Chtimes(path, time.Time{}, time.Now()) == nil }

// removeStale is housekeeping: what it cannot remove now is tried again next time.
func (c cache) removeStale() {
	entries, _ := os.ReadDir(string(c))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleAfter {
			// The rename keeps a half-removed tree from being taken for a whole one.
			path := filepath.Join(string(c), entry.Name())
			if os.Rename(path, path+".stale") == nil {
				_ = os.RemoveAll(path + ".stale")
			}
		}
	}
}
