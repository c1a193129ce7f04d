package prune

import (
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/healfix/healfix/internal/sidecar"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func unpack(t *testing.T) (store *sidecar.Store, expectations string) {
	archive, err := txtar.ParseFile("testdata/spellings.txtar")
	must(t, err)
	files, err := txtar.FS(archive)
	must(t, err)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, files))
	return sidecar.Open(filepath.Join(dir, "app"), ".healfix"), string(archive.Comment)
}

func TestOnlyWhatNoSourceCanSpellIsDropped(t *testing.T) {
	store, expectations := unpack(t)
	source, err := Read(store)
	must(t, err)
	for line := range strings.Lines(expectations) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
		if fields[0] != "keep" && fields[0] != "drop" {
			continue
		}
		baseline := sidecar.Baseline{TestID: sidecar.TestID{Package: "e2e", Test: fields[1]}, Entries: []sidecar.Entry{{Locator: fields[2]}}}
		if _, dropped := source.Cut(baseline, false); (dropped != nil) != (fields[0] == "drop") {
			t.Errorf("dropped %v for: %s", dropped, line)
		}
	}
	for test, want := range map[string]bool{"TestPlain/sub": false, "TestTagged": false, "TestDeleted/sub": true, "": false, "Testimonials": false} {
		if got := source.Lacks(sidecar.TestID{Package: "e2e", Test: test}); got != want {
			t.Errorf("Lacks(%q) = %v", test, got)
		}
	}
}

func TestUnreadableSourceStopsPruning(t *testing.T) {
	store, _ := unpack(t)
	must(t, os.WriteFile(filepath.Join(store.Root, "e2e", "draft_test.go"), []byte("//go:build draft\n\npackage e2e\nfunc {"), 0o666))
	if _, err := Read(store); err == nil || !strings.Contains(err.Error(), "draft_test.go:4") {
		t.Errorf("got %v, want the file and line", err)
	}
}

func TestEveryMethodOfPlaywrightThatTakesLocatorTextIsKnown(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, "github.com/mxschmitt/playwright-go")
	must(t, err)
	for _, name := range []string{"Page", "Frame", "Locator", "FrameLocator", "ElementHandle"} {
		for method := range loaded[0].Types.Scope().Lookup(name).Type().Underlying().(*types.Interface).Methods() {
			params, known := method.Signature().Params(), selectorMethods[method.Name()] > 0 || isSlot(method.Name())
			takesText := params.Len() > 0 && slices.Contains([]string{"selector", "selectorOrLocator", "source"}, params.At(0).Name()) ||
				strings.HasPrefix(method.Name(), "GetBy") && method.Name() != "GetByRole"
			if takesText && !known {
				t.Errorf("%s.%s is unknown", name, method.Name())
			}
		}
	}
}
