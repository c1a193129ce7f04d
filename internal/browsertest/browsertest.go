// Package browsertest gives this module's tests and benchmarks a real browser.
package browsertest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// DriverVersion is the driver that this module's playwright-go accepts.
const DriverVersion = "1.64.1"

// DriverEnv returns the variables that point playwright-go at a driver that scripts/setup.sh installed.
func DriverEnv(version string) (map[string]string, error) {
	node, err := exec.LookPath("node")
	if err != nil {
		return nil, fmt.Errorf("%w; run make setup", err)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	driver := filepath.Join(home, ".cache", "healfix-dev", "driver", version)
	if _, err := os.Stat(filepath.Join(driver, "package")); err != nil {
		return nil, fmt.Errorf("no Playwright driver: %w; run make setup", err)
	}
	return map[string]string{"PLAYWRIGHT_NODEJS_PATH": node, "PLAYWRIGHT_DRIVER_PATH": driver}, nil
}

// Launch starts a driver with run (playwright.Run or heal.Run) and a browser: Chromium,
// or Firefox when TEST_BROWSER=firefox.
func Launch(run func(...*playwright.RunOptions) (*playwright.Playwright, error)) (browser playwright.Browser, stop func(), err error) {
	env, err := DriverEnv(DriverVersion)
	if err != nil {
		return nil, nil, err
	}
	for name, value := range env {
		if err := os.Setenv(name, value); err != nil {
			return nil, nil, err
		}
	}
	pw, err := run()
	if err != nil {
		return nil, nil, err
	}
	kind, program, options := pw.Chromium, "chromium", playwright.BrowserTypeLaunchOptions{}
	if os.Getenv("TEST_BROWSER") == "firefox" {
		kind, program, options.Channel = pw.Firefox, "firefox-esr", playwright.String("moz-firefox")
	}
	path, err := exec.LookPath(program)
	if err == nil {
		options.ExecutablePath = &path
		browser, err = kind.Launch(options)
	}
	if err != nil {
		_ = pw.Stop()
		return nil, nil, fmt.Errorf("%w; run make setup", err)
	}
	return browser, func() { _ = browser.Close(); _ = pw.Stop() }, nil
}

// Serve serves one HTML document on loopback until the test ends, and returns its URL.
func Serve(t testing.TB, html string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, html)
	}))
	t.Cleanup(server.Close)
	return server.URL
}
