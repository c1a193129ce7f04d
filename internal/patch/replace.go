package patch

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// replace gives each file its After, removing it for nil. It writes every new content beside its file first,
// so a full disk or a missing permission stops it before any file has changed; the renames need no space.
// It reports whether any file may have changed.
func replace(changes []Change) (begun bool, err error) {
	defer func() {
		for _, change := range changes {
			_ = os.Remove(stagedName(change.File)) // mostly renamed by now
		}
	}()
	for _, change := range changes {
		if err := stage(change); err != nil {
			return false, err
		}
	}
	for _, change := range changes {
		if now, err := read(change.File); err != nil || !same(now, change.Before) {
			return false, errors.Join(err, fmt.Errorf("%s has changed since it was read", change.File))
		}
	}
	for _, change := range changes {
		if change.After == nil {
			err = os.Remove(change.File)
		} else {
			err = rename(stagedName(change.File), change.File)
		}
		if err != nil {
			return true, err
		}
	}
	return true, nil
}

// Tests swap these to fill the disk and to die midway.
var (
	rename    = os.Rename
	writeFile = writeSynced
)

// stagedName is fixed, so that recovery finds what a killed process left, and starts with a dot, so that go ignores it.
func stagedName(file string) string {
	return filepath.Join(filepath.Dir(file), "."+filepath.Base(file)+".healfix")
}

func stage(change Change) error {
	if change.After == nil {
		return nil
	}
	staged := stagedName(change.File)
	if change.Before == nil {
		if err := os.MkdirAll(filepath.Dir(staged), 0o777); err != nil {
			return err
		}
		return writeFile(staged, change.After, 0o666)
	}
	// A rename would replace a file that its owner has made read-only.
	original, err := os.OpenFile(change.File, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	info, err := original.Stat()
	if err := errors.Join(err, original.Close()); err != nil {
		return err
	}
	if err := writeFile(staged, change.After, 0o600); err != nil {
		return err
	}
	keepOwner(staged, info)
	return os.Chmod(staged, info.Mode())
}

// writeSynced makes a new file, so it never writes through a link that stands in its place.
func writeSynced(path string, content []byte, mode fs.FileMode) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = file.Write(content); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// read returns nil for a missing file.
func read(file string) ([]byte, error) {
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }
