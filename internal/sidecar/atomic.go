package sidecar

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

const tempSuffix = ".tmp"

// WriteAtomic replaces a file in an existing folder, so that a reader, a kill or a full disk
// finds either all of the old content or all of the new.
func WriteAtomic(path string, data []byte, perm fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), "healfix-*"+tempSuffix)
	if err != nil {
		return writeError(path, err)
	}
	_, err = temp.Write(data)
	if err == nil {
		err = temp.Sync()
	}
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Chmod(temp.Name(), perm)
	}
	if err == nil {
		err = rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return writeError(path, err)
	}
	return nil
}

// rename tries for a second on Windows, which refuses while another process reads the target.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for tries := 0; err != nil && runtime.GOOS == "windows" && tries < 50; tries++ {
		time.Sleep(20 * time.Millisecond)
		err = os.Rename(from, to)
	}
	return err
}

// writeError names the file that was wanted rather than the temporary one, and the mend.
func writeError(path string, err error) error {
	var mend string
	switch {
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		mend = "; make its folder writable"
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EFBIG):
		mend = "; free some disk space and run again"
	}
	return fmt.Errorf("cannot write %s: %w%s", path, cause(err), mend)
}

// cause strips the operation and path that package os puts before the system's error.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }
