package ocrbuild

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/healfix/healfix/internal/settings"
)

// sources returns a module whose helper does nothing, and gives the test a cache of its own.
// Package ocr's tests build the real helper.
func sources(t *testing.T) fstest.MapFS {
	t.Helper()
	t.Setenv("GOCACHE", goOutput(t, "env", "GOCACHE"))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv(settings.OCRHelperVariable, "")
	return fstest.MapFS{
		"go.mod": {Data: []byte("module example.com/helper\n")}, "go.sum": {}, "runtime/ocr/wire/wire.go": {}, "strategies/edits/edits.go": {},
		"vision/helper/main.go": {Data: []byte("//go:build tesseract\n\npackage main\n\nfunc main() {}\n")},
	}
}

func goOutput(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", args...).Output()
	if err != nil {
		t.Fatalf("go %v: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

func TestBuildsWhateverTheUsersFlags(t *testing.T) {
	files := sources(t)
	t.Setenv("GOFLAGS", "-mod=vendor")
	t.Setenv("GOOS", "plan9")
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			if path, err := Ensure(files); err != nil || exec.Command(path).Run() != nil {
				t.Errorf("got %q, %v, want a program that runs", path, err)
			}
		})
	}
	callers.Wait()
}

func TestRepairReplacesABrokenHelper(t *testing.T) {
	files := sources(t)
	path, err := Ensure(files)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, 10); err != nil {
		t.Fatal(err)
	}
	if path, err := Repair(files); err != nil || exec.Command(path).Run() != nil {
		t.Errorf("got %q, %v, want a program that runs", path, err)
	}
}

func TestOnlyRepairRetriesAFailedBuild(t *testing.T) {
	files := sources(t)
	t.Setenv("GOEXPERIMENT", "bogus")
	if _, err := Ensure(files); err == nil || !strings.Contains(err.Error(), "bogus") {
		t.Fatalf("got %v, want the go command's complaint", err)
	}
	t.Setenv("GOEXPERIMENT", "")
	if _, err := Ensure(files); err == nil || !strings.Contains(err.Error(), "bogus") {
		t.Errorf("got %v, want the earlier failure", err)
	}
	if _, err := Repair(files); err != nil {
		t.Error(err)
	}
	if _, err := Ensure(files); err != nil {
		t.Errorf("after the repair: %v", err)
	}
}

func TestWithoutTesseract(t *testing.T) {
	files := sources(t)
	t.Setenv("PATH", t.TempDir())
	if _, err := Ensure(files); !errors.Is(err, ErrNoTesseract) {
		t.Errorf("got %v, want %v", err, ErrNoTesseract)
	}
}

// A package with cgo would make "go install ./..." and "go vet ./..." fail where its headers are missing.
func TestOnlyTheTagBringsInCgo(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1")
	for tags, want := range map[string]string{"": "", "tesseract": "github.com/otiai10/gosseract/v2"} {
		if got := goOutput(t, "list", "-tags="+tags, "-deps", "-test", "-f", "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}", "../../..."); got != want {
			t.Errorf("with the tags %q, cgo is in %q, want %q", tags, got, want)
		}
	}
}
