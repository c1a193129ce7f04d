package doctor

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

//go:embed launch.go.txt
var launchSource string

// A launch is what launch.go.txt prints.
type launch struct {
	Driver, DriverError         string
	Browser, Path, BrowserError string
	Own                         bool
}

func (l library) launch(root string) (launch, error) {
	var outcome launch
	dir, err := os.MkdirTemp("", "healfix-doctor")
	if err != nil {
		return outcome, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "launch.go")
	if err := os.WriteFile(file, []byte(strings.Replace(launchSource, "PLAYWRIGHT", l.Path, 1)), 0o600); err != nil {
		return outcome, err
	}
	err = goJSON(root, &outcome, "run", file)
	return outcome, err
}

func (l library) checkDriverAndBrowser(root string) []Finding {
	install := fmt.Sprintf("go run %s/cmd/playwright@%s install --with-deps chromium", l.Path, l.Version)
	outcome, err := l.launch(root)
	if err != nil {
		return []Finding{{Fail, "driver", "playwright-go does not build here: " + err.Error(), "go mod tidy"}, notChecked("browser", "the driver")}
	}
	if outcome.DriverError != "" {
		if os.Getenv("PLAYWRIGHT_DRIVER_PATH") != "" {
			install = fmt.Sprintf("point PLAYWRIGHT_DRIVER_PATH at driver %s, or unset it and run\n%s", outcome.Driver, install)
		}
		return []Finding{{Fail, "driver", outcome.DriverError, install}, notChecked("browser", "the driver")}
	}

	browser := Finding{OK, "browser", outcome.Browser, ""}
	switch {
	case outcome.Browser != "" && !outcome.Own:
		browser.Detail += " at " + outcome.Path + "\nPlaywright has none of its own here, so tests must set ExecutablePath or Channel"
	case outcome.Browser != "":
	case outcome.BrowserError != "":
		// The rest is the browser's whole command line.
		first, _, _ := strings.Cut(outcome.BrowserError, "\n")
		browser = Finding{Fail, "browser", outcome.Path + " does not start: " + first, install}
	default:
		browser = Finding{Fail, "browser", "none is installed", install}
	}
	return []Finding{{OK, "driver", outcome.Driver, ""}, browser}
}
