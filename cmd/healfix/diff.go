package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/fixer"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/internal/unseen"
)

func init() {
	register(command{
		name:    "diff",
		args:    "[flags] [packages]",
		summary: "show the fixes for healed locators as a diff",
		help: `Diff prints the fixes for the locators that the latest runs healed, as a diff that git apply
takes. What it cannot fix is listed on stderr. The default is the current package, and the
build tags of the runs need not be given again.

Example:
  healfix diff -exit-code ./...`,
		run: runDiff,
	})
}

func runDiff(flags *flag.FlagSet, args []string) error {
	exitCode := flags.Bool("exit-code", false, "exit with status 1 if a proven heal is not yet in the source")
	items, err := runJob(flags, args, &fixer.Job{Format: fixer.Diff})
	if *exitCode && slices.ContainsFunc(items, func(item plan.Item) bool { return item.Status == plan.Fixable || item.Status == plan.Blocked }) {
		return statusFindings
	}
	return err
}

// runJob reads the flags that diff and apply share. It fails if a heal that was asked for is left unfixed.
func runJob(flags *flag.FlagSet, args []string, job *fixer.Job) (items []plan.Item, err error) {
	tags := flags.String("tags", "", "build `tags` besides those of the runs, separated by commas")
	flags.IntVar(&job.MinScore, "min-score", 0, "fix only heals with at least this `score` (default: the heal_score setting, 90)")
	flags.Func("only", "fix just the events with these `ids`, separated by commas, even if they wait for review", func(ids string) error {
		if job.Only = append(job.Only, strings.Fields(strings.ReplaceAll(ids, ",", " "))...); len(job.Only) == 0 {
			return errors.New("it names no event")
		}
		return nil
	})
	chooseFormat := formatFlags(flags, job)
	if job.Patterns, err = parse(flags, args); err != nil {
		return nil, err
	}
	if job.MinScore < 0 || job.MinScore > 100 {
		return nil, fmt.Errorf("-min-score is %d, but scores run from 0 to 100", job.MinScore)
	}
	job.Tags = unseen.SplitTags(*tags)
	if err := chooseFormat(); err != nil {
		return nil, err
	}
	if job.Dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	if items, err = job.Run(); err != nil {
		return nil, err
	}
	return items, unfixed(job.Only, items)
}

// formatFlags returns what sets up the job's output once the flags are parsed.
func formatFlags(flags *flag.FlagSet, job *fixer.Job) func() error {
	list := flags.Bool("l", false, "list the files that the fixes change")
	asJSON := flags.Bool("json", false, "print every finding as JSON")
	return func() error {
		job.Stdout, job.Stderr = os.Stdout, os.Stderr
		switch {
		case *list && *asJSON:
			return errors.New("-l and -json both go to stdout; choose one")
		case *list:
			job.Format = fixer.FileList
		case *asJSON:
			job.Format = fixer.JSON
		}
		return nil
	}
}

func unfixed(ids []string, items []plan.Item) error {
	for _, id := range ids {
		var statuses []plan.Status
		for _, item := range items {
			if slices.ContainsFunc(item.Events, func(e sidecar.Event) bool { return e.ID == id }) {
				statuses = append(statuses, item.Status)
			}
		}
		if statuses == nil {
			return fmt.Errorf(`the latest runs of these packages have no event %q with a fix; "healfix diff -json" lists the ids`, id)
		}
		if !slices.Contains(statuses, plan.Fixable) && !slices.Contains(statuses, plan.Done) {
			return statusFindings
		}
	}
	return nil
}
