// Package ocrbuild builds the OCR helper program into the user's cache folder.
package ocrbuild

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/healfix/healfix/internal/progress"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/ocr/wire"
)

// ErrNoTesseract means that there is nothing to build against.
var ErrNoTesseract = errors.New("tesseract is not installed")

// retryAfter bounds how long a failed build is remembered, as its cause may have been the network.
const retryAfter = 24 * time.Hour

// Ensure returns the path of the helper, which it builds from healfix's sources if need be.
// A build that failed is not tried again until the installation changes, or for a day.
// A helper that the environment names is taken as it is.
func Ensure(sources fs.FS) (helperPath string, err error) { return ensure(sources, false) }

// Repair is Ensure for a user who is waiting for the result: it tries a failed build again,
// and replaces a helper that no longer starts.
func Repair(sources fs.FS) (helperPath string, err error) { return ensure(sources, true) }

func ensure(sources fs.FS, repair bool) (string, error) {
	if path := os.Getenv(settings.OCRHelperVariable); path != "" {
		return exec.LookPath(path)
	}
	tesseract, err := exec.LookPath("tesseract")
	if err != nil {
		return "", ErrNoTesseract
	}
	files, err := helperFiles(sources)
	if err != nil {
		return "", err
	}
	builds, err := wire.HelperDir()
	if err != nil {
		return "", err
	}
	// An upgrade of Tesseract may remove the library that the last build was linked with.
	dir := filepath.Join(builds, digest(files, runtime.GOARCH, stamp(tesseract)))
	path := filepath.Join(dir, wire.HelperName())
	ready := func() bool {
		if repair {
			return exec.Command(path).Run() == nil
		}
		_, err := os.Stat(path)
		return err == nil
	}
	if ready() {
		return path, nil
	}

	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()
	if ready() {
		return path, nil
	}
	tools := findToolchain()
	failure := filepath.Join(dir, "failed-"+digest(tools))
	if info, err := os.Stat(failure); err == nil && !repair && time.Since(info.ModTime()) < retryAfter {
		if reason, err := os.ReadFile(failure); err == nil {
			return "", errors.New(string(reason))
		}
	}
	defer progress.Show(os.Stderr, "healfix: building the OCR helper, once...")()
	if err := build(files, tools, path); err != nil {
		var exit *exec.ExitError
		if interrupted := errors.As(err, &exit) && !exit.Exited(); !interrupted {
			err = errors.Join(err, os.WriteFile(failure, []byte(err.Error()), 0o644))
		}
		return "", err
	}
	return path, nil
}

// helperFiles returns the sources that go into the helper, by slash path.
func helperFiles(sources fs.FS) (map[string]string, error) {
	files := map[string]string{}
	for _, root := range []string{"go.mod", "go.sum", "vision", "runtime/ocr/wire", "strategies/edits"} {
		err := fs.WalkDir(sources, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
				return err
			}
			content, err := fs.ReadFile(sources, name)
			files[name] = string(content)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// digest names values by their printed form, in which maps are sorted.
func digest(values ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", values)))
}

// stamp changes when the file is replaced.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().Unix())
}

// build compiles the helper beside path and then moves it there, so that no process starts half a file.
func build(files map[string]string, tools toolchain, path string) error {
	// The folder is the same each time, so that what a killed build left is cleared away.
	dir := filepath.Join(filepath.Dir(path), "source")
	defer func() { _ = os.RemoveAll(dir) }()
	for name, content := range files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			return err
		}
	}
	program := filepath.Join(dir, filepath.Base(path))
	cmd := exec.Command("go", "build", "-tags=tesseract", "-trimpath", "-o", program, "./vision/helper")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), tools.environ()...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building the OCR helper: %w\n%s", err, bytes.TrimSpace(output))
	}
	return os.Rename(program, path)
}
