package doctor

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/instrument"
	"github.com/healfix/healfix/internal/pwtypes"
)

func checkGo(dir string) Finding {
	version, err := output(dir, "go", "env", "GOVERSION")
	if err != nil {
		return Finding{Fail, "Go", err.Error(), "install Go from https://go.dev/dl and put it on PATH"}
	}
	if err := instrument.CheckGo(string(version)); err != nil {
		return Finding{Fail, "Go", err.Error(), ""}
	}
	return Finding{OK, "Go", string(version), ""}
}

// A library is a playwright-go module, as the go command describes it.
type library struct {
	Path, Version string
	Replace       *library
}

func goJSON(dir string, result any, args ...string) error {
	out, err := output(dir, "go", args...)
	if err != nil {
		return err
	}
	return json.Unmarshal(out, result)
}

// checkLibrary returns the playwright-go that the module builds with.
func checkLibrary(root string) (library, Finding) {
	const subject = "playwright-go"
	var mod struct{ Require []library }
	if err := goJSON(root, &mod, "mod", "edit", "-json"); err != nil {
		return library{}, Finding{Fail, subject, err.Error(), "correct go.mod"}
	}
	i := slices.IndexFunc(mod.Require, func(l library) bool { return pwtypes.IsPackage(l.Path) })
	if i < 0 {
		return library{}, Finding{Fail, subject, "the go.mod in " + root + " does not require it",
			`run healfix in the module that holds your tests, or run "go get github.com/mxschmitt/playwright-go"`}
	}
	// A workspace may select a later version than this module asks for.
	var lib library
	if err := goJSON(root, &lib, "list", "-m", "-json", mod.Require[i].Path); err != nil {
		return lib, Finding{Fail, subject, err.Error(), "go mod tidy"}
	}
	release := cmp.Or(lib.Replace, &lib)
	if err := instrument.CheckLibrary(release.Path, release.Version); err != nil {
		return lib, Finding{Fail, subject, err.Error(), ""}
	}
	return lib, Finding{OK, subject, strings.TrimSpace(release.Path + " " + release.Version), ""}
}
