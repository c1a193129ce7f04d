// Package instrument puts the shim into a suite: for one run (Test), or for good (Init).
//
// Test changes none of the user's files, not even in an overlay. It builds against a playwright-go whose Run and
// NewPlaywrightAssertions have a hook, and overlays one new file into each suite that ties the hook to the shim.
// So the shim also reaches callers that an overlay cannot: packages in the module cache, and covered ones.
package instrument

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/healfix/healfix"
	"github.com/healfix/healfix/internal/ocrbuild"
	"github.com/healfix/healfix/internal/settings"
)

// Options describe one run of go test.
type Options struct {
	// Dir is where the go command runs; empty is the current folder.
	Dir string
	// Args follow "go test", and Env adds to this process's environment.
	Args, Env      []string
	Stdout, Stderr io.Writer
}

// A Result tells how a run ended, and where its events are.
type Result struct {
	// Status is the exit status of go test.
	Status int
	RunID  string
	// Roots are the folders of the modules whose tests ran with the shim.
	Roots []string

	modules modules
}

// Test runs go test with the shim in every test binary that uses playwright-go. Failing tests are not an error.
// An error after the tests have run comes with their status.
func Test(o Options) (Result, error) {
	scratch, err := os.MkdirTemp("", "healfix-")
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b, err := newBuild(o)
	if err != nil {
		return Result{}, err
	}
	result := Result{RunID: rand.Text()}
	env := []string{settings.RunVariable + "=" + result.RunID}

	// What stops go list stops go test too, which then says so in the words and with the status that users know.
	var unlisted error
	if b.packages, unlisted = b.list(append([]string{"-test", "-deps", "--"}, b.line.patterns()...)...); unlisted == nil {
		modules, shared, err := b.prepare(scratch)
		if err != nil {
			return result, err
		}
		result.modules, env = modules, append(env, shared...)
	}
	for _, module := range result.modules {
		result.Roots = append(result.Roots, module.store.Root)
	}

	cmd := b.command(append([]string{"test"}, b.line.Words()...)...)
	cmd.Env = slices.Concat(cmd.Env, env, o.Env)
	cmd.Stdout, cmd.Stderr = o.Stdout, o.Stderr
	if result.Status, err = run(cmd); err != nil {
		return result, err
	}
	if unlisted != nil && result.Status == 0 {
		return result, fmt.Errorf("the tests ran without healing: %w", unlisted)
	}
	if unlisted == nil && len(result.modules) == 0 {
		b.explainNoSuite()
	}
	for i, module := range result.modules {
		if result.modules[i].runs, err = module.store.Run(result.RunID); err != nil {
			return result, err
		}
	}
	return result, nil
}

func newBuild(o Options) (*build, error) {
	line, dir := Parse(o.Args), o.Dir
	// Like the go command, take -C only in first place.
	if len(line) > 0 && line[0].flag == "C" {
		if dir = filepath.Join(o.Dir, line[0].value); filepath.IsAbs(line[0].value) {
			dir = line[0].value
		}
		line = line[1:]
	}
	g, err := newGoTool(dir, o.Env, line.Only("tags", "mod", "modfile", "overlay", "race", "msan", "asan", "trimpath"))
	if err != nil {
		return nil, err
	}
	b := &build{goTool: g, line: line, stderr: cmp.Or(o.Stderr, io.Discard)}
	// Any -count keeps go test from replaying a pass, which would say nothing about the app as it is now.
	if b.flag("count") == "" {
		b.line = b.line.with("count", "1")
	}
	return b, nil
}

// prepare instruments the build, and returns the modules that have suites and the variables that all tests need.
func (b *build) prepare(scratch string) (modules, []string, error) {
	var suites listing
	for _, library := range b.packages.libraries() {
		suites = append(suites, b.suites(library)...)
	}
	if len(suites) == 0 {
		return nil, nil, nil
	}
	modules, err := loadModules(suites, scratch)
	if err != nil {
		return nil, nil, err
	}
	if err := b.instrument(scratch, modules.ownEnviron); err != nil {
		return nil, nil, err
	}
	return modules, append(modules.sharedEnviron(), b.ocrEnviron()...), nil
}

// ocrEnviron turns OCR on where it can be had. The tests run either way.
func (b *build) ocrEnviron() []string {
	helper, err := ocrbuild.Ensure(healfix.Sources)
	if err == nil {
		return []string{settings.OCRHelperVariable + "=" + helper}
	}
	if !errors.Is(err, ocrbuild.ErrNoTesseract) {
		notef(b.stderr, `OCR is off; "healfix doctor" says why`)
	}
	return nil
}
