package ocr

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/ocr/wire"
)

// useHelper makes a shell script the next helper that is started.
func useHelper(t *testing.T, script string) {
	path := filepath.Join(t.TempDir(), "helper")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv(settings.OCRHelperVariable, path)
	warm := helpers.idle
	helpers.idle = nil
	t.Cleanup(func() { helpers.idle = warm })
}

func TestHelperThatDies(t *testing.T) {
	useHelper(t, "echo 'libtesseract.so: not found' >&2; exit 127")
	_, err := ask(t.Context(), wire.Query{})
	if !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "libtesseract.so: not found") {
		t.Errorf("got %v, want the helper's complaint", err)
	}
}

func TestHelperThatHangs(t *testing.T) {
	useHelper(t, "exec sleep 600")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := ask(ctx, wire.Query{PNG: make([]byte, 1<<20)}); !errors.Is(err, errTimeout) || len(helpers.idle) > 0 {
		t.Errorf("got %v and %d idle helpers, want a timeout and none", err, len(helpers.idle))
	}
}

func TestHelperHasOneThread(t *testing.T) {
	useHelper(t, `read query; echo "{\"Error\": \"threads=$OMP_THREAD_LIMIT;\"}"`)
	t.Setenv("OMP_THREAD_LIMIT", "8")
	if _, err := ask(t.Context(), wire.Query{}); err == nil || !strings.Contains(err.Error(), "threads=1;") {
		t.Errorf("got %v, want threads=1", err)
	}
}

func TestHelperUnderPlainGoTest(t *testing.T) {
	t.Setenv(settings.OCRHelperVariable, "")
	if path, err := helperPath(); err != nil {
		t.Errorf("got %q, %v, want the helper that TestMain built", path, err)
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	if _, err := Find(Request{}); !errors.Is(err, ErrUnavailable) {
		t.Errorf("with nothing built, got %v, want %v", err, ErrUnavailable)
	}
}
