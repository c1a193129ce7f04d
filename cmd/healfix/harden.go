package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/healfix/healfix/internal/fixer"
	"github.com/healfix/healfix/internal/instrument"
	"github.com/healfix/healfix/internal/plan"
)

func init() {
	register(command{
		name:    "harden",
		args:    "[-w] [-commit] [-l] [-json] [go test flags] [packages]",
		summary: "replace brittle locators that still work by sturdier ones",
		help: `Harden runs the tests, and looks in the live page for a sturdier form of each brittle locator,
such as a positional XPath or a hashed class. It prints a diff of those that it verified in tests
that passed. The tests' own output goes to stderr, and the status is 1 if any of them failed.

Example:
  healfix harden -w -tags e2e ./...`,
		run: runHarden,
	})
}

func runHarden(flags *flag.FlagSet, args []string) (err error) {
	job := fixer.Job{Options: plan.Options{Harden: true}}
	flags.BoolVar(&job.Write, "w", false, "write the changes, with a backup")
	flags.BoolVar(&job.Commit, "commit", false, "write the changes, and make one git commit for each")
	chooseFormat := formatFlags(flags, &job)
	own := []string{"w", "commit", "l", "json", "h", "help"}
	line := instrument.Parse(args, own...)
	if err := flags.Parse(line.Only(own...)); err != nil {
		return err
	}
	if job.Write = job.Write || job.Commit; !job.Write {
		job.Format = fixer.Diff
	}
	if err := chooseFormat(); err != nil {
		return err
	}
	if job.Dir, err = os.Getwd(); err != nil {
		return err
	}
	result, err := instrument.Test(instrument.Options{Args: line.Without(own...).Words(), Env: []string{"HEALFIX_HARDEN=true"}, Stdout: os.Stderr, Stderr: os.Stderr})
	if err != nil {
		return err
	}
	items, err := job.RunAfter(result.RunID, result.Roots)
	switch {
	case err != nil:
		return err
	case result.Status != 0:
		fmt.Fprintln(os.Stderr, "healfix: the locators of tests that failed stay as they are")
		return statusFindings
	case len(items) == 0:
		fmt.Fprintln(os.Stderr, "healfix: found no brittle locator with a sturdier form")
	}
	return nil
}
