package instrument

import (
	"cmp"
	"fmt"
	"go/version"

	"golang.org/x/mod/semver"

	"github.com/healfix/healfix/internal/pwtypes"
)

// oldestLibrary is the first playwright-go release that the shim compiles against.
const oldestLibrary = "v0.5200.1"

// CheckLibrary refuses a playwright-go release that the shim would not compile with.
// A local folder has no version, and a fork's may say nothing of the release that it follows, so both pass.
func CheckLibrary(path, release string) error {
	if pwtypes.IsPackage(path) && release != "" && semver.Compare(release, oldestLibrary) < 0 {
		return fmt.Errorf("%s is at %s, and healfix needs %s or later; upgrade it with go get", path, release, oldestLibrary)
	}
	return nil
}

// CheckGo refuses a go command, named by its GOVERSION, that cannot compile the runtime.
func CheckGo(goVersion string) error {
	language, err := ownLanguage()
	if err != nil {
		return err
	}
	if version.IsValid(goVersion) && version.Compare(version.Lang(goVersion), language) < 0 {
		return fmt.Errorf("the go command here is %s, and healfix needs %s or later; set GOTOOLCHAIN=%[2]s.0 (go.mod can stay as it is)", goVersion, language)
	}
	return nil
}

func (g *goTool) checkSupported(library *listed) error {
	if library.Module == nil {
		return fmt.Errorf("%s is not in a module, and healfix needs Go modules", library.ImportPath)
	}
	release := cmp.Or(library.Module.Replace, library.Module)
	return cmp.Or(CheckLibrary(release.Path, release.Version), CheckGo(g.vars.GOVERSION))
}
