package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/healfix/healfix/internal/browsertest"
)

// pins are the playwright-go releases that scripts can ask pwmod for.
var pins = map[string]struct{ path, version, driver string }{
	"current":   {"github.com/mxschmitt/playwright-go", "v0.6401.0", browsertest.DriverVersion},
	"previous":  {"github.com/mxschmitt/playwright-go", "v0.6201.1", "1.62.1"},
	"community": {"github.com/playwright-community/playwright-go", "v0.5200.1", "1.52.0"},
}

// TestScripts runs testdata/script with real builds of both commands on PATH. $REPO is this checkout.
func TestScripts(t *testing.T) {
	bin := t.TempDir()
	output(t, "go", "build", "-o", bin, "../...")
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	// Scripts share the real caches, or each would download and compile everything again.
	shared := []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOSUMDB", "GOFLAGS", "GOTOOLCHAIN"}
	values := strings.Split(output(t, "go", append([]string{"env"}, shared...)...), "\n")

	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for i, name := range shared {
				env.Setenv(name, values[i])
			}
			for _, name := range []string{"HTTPS_PROXY", "NO_PROXY", "https_proxy", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"} {
				env.Setenv(name, os.Getenv(name))
			}
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
			}
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOME", t.TempDir())
			env.Setenv("XDG_CACHE_HOME", cache)
			env.Setenv("REPO", repo)
			env.Setenv("HEALVET", filepath.Join(bin, "healvet"))
			return useDriver(env.Setenv, browsertest.DriverVersion)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"pwmod": pwmod},
	})
}

// pwmod [PIN] makes the current folder the module example.com/app, with that playwright-go and its driver.
// It first swaps the import path in the Go files below the folder.
func pwmod(ts *testscript.TestScript, _ bool, args []string) {
	pin, known := pins[append(args, "current")[0]]
	if !known {
		ts.Fatalf("usage: pwmod [current|previous|community]")
	}
	ts.Check(filepath.WalkDir(ts.MkAbs("."), func(path string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || pin.path == pins["current"].path {
			return err
		}
		return os.WriteFile(path, []byte(strings.ReplaceAll(ts.ReadFile(path), pins["current"].path, pin.path)), 0o644)
	}))
	mod := fmt.Sprintf("module example.com/app\n\ngo 1.24\n\nrequire %s %s\n", pin.path, pin.version)
	ts.Check(os.WriteFile(ts.MkAbs("go.mod"), []byte(mod), 0o644))
	ts.Check(useDriver(ts.Setenv, pin.driver))
	ts.Check(ts.Exec("go", "mod", "tidy"))
}

func useDriver(setenv func(name, value string), version string) error {
	env, err := browsertest.DriverEnv(version)
	for name, value := range env {
		setenv(name, value)
	}
	return err
}

func output(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}
