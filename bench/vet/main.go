// Vet times healvet on a copy of a module: under go vet beside plain go vet, and as a pre-commit hook.
// Run it from the top of this repository.
//
//	go run ./bench/vet -module ../weblist -tags e2e -file e2e/view_test.go
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

const hookConfig = `repos:
  - repo: local
    hooks:
      - {id: healvet, name: healvet, entry: %q, language: system, types: [go], require_serial: true}
`

// finding matches a line that healvet reports.
var finding = regexp.MustCompile(`(?m)\.go:\d+:\d+: .* \(\w+\)$`)

// rounds is how many warm runs a median is taken of.
const rounds = 5

func main() {
	log.SetFlags(0)
	module := flag.String("module", ".", "`folder` of the module to copy")
	tags := flag.String("tags", "", "build tags of its suite")
	file := flag.String("file", "", "a `file` of the suite, relative to the module; its package is vetted")
	flag.Parse()
	if *file == "" {
		log.Fatal("-file is required")
	}
	if err := run(*module, *tags, *file); err != nil {
		log.Fatal(err)
	}
}

func run(module, tags, file string) error {
	scratch, err := os.MkdirTemp("", "bench-vet")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	healvet, config := filepath.Join(scratch, "healvet"), filepath.Join(scratch, "hook.yaml")
	suite := &folder{dir: filepath.Join(scratch, "suite")}
	here := &folder{dir: "."}
	here.time(nil, "go", "build", "-o", healvet, "./cmd/healvet")
	err = errors.Join(here.err, os.CopyFS(suite.dir, os.DirFS(module)), os.WriteFile(config, fmt.Appendf(nil, hookConfig, healvet), 0o600))
	if err != nil {
		return err
	}

	vet := func(cache, tool string) time.Duration {
		return suite.time([]string{"GOCACHE=" + filepath.Join(scratch, cache)}, "go", "vet", "-vettool="+tool, "-tags="+tags, "./"+filepath.Dir(file))
	}
	goTool, err := exec.Command("go", "tool", "-n", "vet").Output()
	if err != nil {
		return err
	}
	stock := string(goTool[:len(goTool)-1])
	plainCold, oursCold := vet("plain", stock), vet("ours", healvet)

	suite.time(nil, "git", "init", "-q")
	var plainWarm, oursWarm, hook []time.Duration
	for round := range rounds {
		suite.change(file, round)
		plainWarm, oursWarm = append(plainWarm, vet("plain", stock)), append(oursWarm, vet("ours", healvet))
		env := []string{"GOCACHE=" + filepath.Join(scratch, "ours"), "PRE_COMMIT_HOME=" + filepath.Join(scratch, "pre-commit")}
		hook = append(hook, suite.time(env, "pre-commit", "run", "--config", config, "--files", file))
	}
	if suite.err != nil {
		return suite.err
	}
	compare("go vet -vettool, empty cache (at most 1.2x)", oursCold, plainCold)
	compare("go vet -vettool, one changed file", median(oursWarm), median(plainWarm))
	fmt.Printf("pre-commit hook, one changed file (at most 2 s): %.2f s\n", median(hook).Seconds())
	return nil
}

// A folder runs commands until one fails, and keeps that error.
type folder struct {
	dir string
	err error
}

// time runs a command. Findings are no failure, but a run that could not check is.
func (f *folder) time(env []string, program string, args ...string) time.Duration {
	if f.err != nil {
		return 0
	}
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = f.dir, append(os.Environ(), env...)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	if err != nil && !finding.Match(out) {
		f.err = fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return time.Since(start)
}

func (f *folder) change(file string, round int) {
	path := filepath.Join(f.dir, file)
	source, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, fmt.Appendf(source, "\nvar _ = %d\n", round), 0o600)
	}
	f.err = errors.Join(f.err, err)
}

func compare(what string, ours, plain time.Duration) {
	fmt.Printf("%s: %.2f s against %.2f s, %.2fx\n", what, ours.Seconds(), plain.Seconds(), float64(ours)/float64(plain))
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
