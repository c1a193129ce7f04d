package shimgen

import (
	"bytes"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/healfix/healfix/internal/browsertest"
)

const current = "github.com/mxschmitt/playwright-go"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func generateFor(t *testing.T, dir, path string) map[string][]byte {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes, Dir: dir}, path)
	check(t, err)
	files, err := Generate(loaded[0].Types)
	check(t, err)
	return files
}

func TestOutputIsCurrent(t *testing.T) {
	for name, source := range generateFor(t, ".", current) {
		saved, err := os.ReadFile(filepath.Join("../../runtime/heal", name))
		check(t, err)
		if !bytes.Equal(saved, source) {
			t.Errorf("runtime/heal/%s is out of date; run go generate ./...", name)
		}
	}
}

// TestOlderVersions runs the shim's core tests in a copy of the runtime that was generated for another release.
func TestOlderVersions(t *testing.T) {
	for _, pin := range []struct{ path, version, driver string }{
		{"github.com/playwright-community/playwright-go", "v0.5200.1", "1.52.0"},
		{current, "v0.6201.1", "1.62.1"},
	} {
		t.Run(pin.version, func(t *testing.T) {
			dir := t.TempDir()
			copyModule(t, dir, strings.NewReplacer(current, pin.path, `"`+browsertest.DriverVersion+`"`, `"`+pin.driver+`"`))
			goIn(t, dir, "get", pin.path+"@"+pin.version)
			for name, source := range generateFor(t, dir, pin.path) {
				check(t, os.WriteFile(filepath.Join(dir, "runtime/heal", name), source, 0o644))
			}
			goIn(t, dir, "test", "-mod=mod", "-trimpath", "-run", "^TestCore", "./runtime/heal")
		})
	}
}

func copyModule(t *testing.T, dir string, inGoFiles *strings.Replacer) {
	module := os.DirFS("../..")
	for _, part := range []string{"go.mod", "go.sum", "runtime", "strategies", "internal"} {
		check(t, fs.WalkDir(module, part, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(module, name)
			check(t, err)
			if filepath.Ext(name) == ".go" {
				data = []byte(inGoFiles.Replace(string(data)))
			}
			check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
			return os.WriteFile(filepath.Join(dir, name), data, 0o644)
		}))
	}
}

func goIn(t *testing.T, dir string, args ...string) {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
}

func library(t *testing.T, declarations string) *types.Package {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "playwright.go", "package playwright\n"+declarations, 0)
	check(t, err)
	pkg, err := (&types.Config{Importer: importer.Default()}).Check(current, fset, []*ast.File{file}, nil)
	check(t, err)
	return pkg
}

func TestNewMethodsAreCovered(t *testing.T) {
	declarations := `
		type Locator interface { Pinch(scale float64, options ...PinchOptions) error; Beside(other Locator) Locator }
		type PinchOptions struct{ Timeout *float64 }
		type Page interface { Window() Window; Fonts() Fonts }
		type Window interface { Tabs() []Page }
		type Fonts interface { Names() []string }
	`
	for _, name := range seeds {
		if name != "Locator" && name != "Page" {
			declarations += "type " + name + " interface{}\n"
		}
	}
	files, err := Generate(library(t, declarations))
	check(t, err)
	source := string(files["shims_gen.go"]) + string(files["locators_gen.go"])
	for part, want := range map[string]bool{
		`call{method: "Pinch"`:                     true,
		`w.then("Beside", []any{other}, nil)`:      true,
		`outward(w.page, w.rawWindow.Tabs())`:      true,
		"original.Pinch(scale, limited(options, l": true,
		"fontsShim": false,
	} {
		if strings.Contains(source, part) != want {
			t.Errorf("holding %s is %v, want %v", part, !want, want)
		}
	}
}

func TestOtherLibraryIsRefused(t *testing.T) {
	if _, err := Generate(library(t, "type Page interface{}")); err == nil || !strings.Contains(err.Error(), "has no interface Browser") {
		t.Errorf("got %v, want the missing interface", err)
	}
}
