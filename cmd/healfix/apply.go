package main

import (
	"flag"

	"github.com/healfix/healfix/internal/fixer"
)

func init() {
	register(command{
		name:    "apply",
		args:    "[flags] [packages]",
		summary: "write the fixes for healed locators into the source",
		help: `Apply makes the changes that "healfix diff" shows: it type-checks the result, backs the files
up, and writes all of them or none. With nothing to do it exits with status 0. The default is
the current package, so it also works from //go:generate.

Example:
  healfix apply -commit ./...`,
		run: runApply,
	})
}

func runApply(flags *flag.FlagSet, args []string) error {
	job := &fixer.Job{Write: true}
	flags.BoolVar(&job.Commit, "commit", false, "make one git commit for each fix, with no other changes in it")
	_, err := runJob(flags, args, job)
	return err
}
