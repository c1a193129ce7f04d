package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/healfix/healfix/internal/browsertest"
)

// A suite is a module with a green playwright-go suite.
type suite struct {
	module, tags, file string
	rounds             int
}

func (s suite) pkg() string { return "./" + filepath.Dir(s.file) }

// callerDriver is read before a measurement sets the variable for its own browser.
var callerDriver = os.Getenv("PLAYWRIGHT_DRIVER_PATH")

// A workshop is a copy of the suite, with both commands built beside it. It runs commands until one fails, and keeps that error.
type workshop struct {
	scratch, dir string
	env          []string
	err          error
}

func (s suite) inWorkshop(measure func(*workshop)) error {
	scratch, err := os.MkdirTemp("", "bench-suite")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	driver, err := browsertest.DriverEnv(browsertest.DriverVersion)
	w := &workshop{scratch: scratch, dir: ".", err: err}
	for name, value := range driver {
		w.env = append(w.env, name+"="+value)
	}
	if callerDriver != "" {
		w.env = append(w.env, "PLAYWRIGHT_DRIVER_PATH="+callerDriver)
	}
	w.run(nil, "go", "build", "-o", scratch, "./cmd/...")
	w.dir = filepath.Join(scratch, "suite")
	if w.err = errors.Join(w.err, os.CopyFS(w.dir, os.DirFS(s.module))); w.err == nil {
		measure(w)
	}
	return w.err
}

// finding matches a line that healvet reports.
var finding = regexp.MustCompile(`(?m)\.go:\d+:\d+: .* \(\w+\)$`)

// run times a command. Findings are no failure, but a run that could not check is.
func (w *workshop) run(env []string, program string, args ...string) (output string, took time.Duration) {
	if w.err != nil {
		return "", 0
	}
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = w.dir, append(append(os.Environ(), w.env...), env...)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	if err != nil && !finding.Match(out) {
		w.err = fmt.Errorf("%s: %w\n%s", cmd, err, out[max(0, len(out)-3000):])
	}
	return string(out), time.Since(start)
}

func greenSuite(s suite) error {
	return s.inWorkshop(func(w *workshop) {
		// The package's own time leaves the build out.
		elapsed := func(program string) (took time.Duration) {
			output, _ := w.run(nil, program, "test", "-json", "-count=1", "-tags="+s.tags, s.pkg())
			for line := range strings.Lines(output) {
				var event struct {
					Action, Test string
					Elapsed      float64
				}
				if json.Unmarshal([]byte(line), &event) == nil && event.Action == "pass" && event.Test == "" {
					took = time.Duration(event.Elapsed * float64(time.Second))
				}
			}
			return took
		}
		var plain, first, recorded []time.Duration
		elapsed("go") // a suite that builds its app does so from scratch in a new folder
		for range s.rounds {
			w.err = errors.Join(w.err, os.RemoveAll(filepath.Join(w.dir, ".healfix")))
			first = append(first, elapsed(filepath.Join(w.scratch, "healfix")))
			plain = append(plain, elapsed("go"))
			recorded = append(recorded, elapsed(filepath.Join(w.scratch, "healfix")))
		}
		if w.err == nil {
			name := filepath.Base(s.module)
			ratioRow("A green suite ("+name+") against `go test`", "1.03×", median(recorded), median(plain))
			ratioRow("The same, first recording", "1.10×", median(first), median(plain))
		}
	})
}
