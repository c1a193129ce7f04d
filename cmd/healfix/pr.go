package main

import (
	"context"
	"flag"
	"fmt"
	"os"

	"github.com/healfix/healfix/internal/bot"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/progress"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/unseen"
)

func init() {
	register(command{
		name: "pr", args: "[-push] [-dry-run] [flags]", summary: "post the latest heals and their fixes to a GitHub pull request",
		help: `Pr keeps one comment on a pull request up to date with the module's latest runs and a patch, and
suggests the fixes that lie inside its diff. A rerun duplicates nothing and clears what is resolved.
The token comes from GITHUB_TOKEN or GH_TOKEN. If it may not write, the findings go to the job
summary and annotations. In GitHub Actions no flag is needed. The status is 0 whatever was found.

Example:
  healfix pr -dry-run -repo octo-org/shop -number 42`,
		run: runPR,
	})
}

func runPR(flags *flag.FlagSet, args []string) (err error) {
	o := bot.Options{Out: os.Stdout, JobSummary: os.Getenv("GITHUB_STEP_SUMMARY")}
	flags.StringVar(&o.Repo, "repo", "", "the repository, as `owner/name` (default: $GITHUB_REPOSITORY)")
	flags.IntVar(&o.Number, "number", 0, "the pull request (default: that of the workflow's event)")
	flags.StringVar(&o.API, "api-url", "", "the `address` of the REST API (default: $GITHUB_API_URL, or github.com's)")
	flags.StringVar(&o.Remote, "remote", "origin", "the git `remote` of that repository")
	flags.BoolVar(&o.Push, "push", false, "push the fixes to a branch, and open a pull request against the first one's branch")
	flags.BoolVar(&o.DryRun, "dry-run", false, "print what would be sent; with no token, contact nobody")
	tags := flags.String("tags", "", "comma-separated build tags, besides those of the runs")
	if err := parseFlagsOnly(flags, args); err != nil {
		return err
	}
	if o.Target, err = o.FromEnvironment(); err != nil {
		return err
	}
	if err := o.Check(); err != nil && (!o.DryRun || o.Token != "") {
		return err
	}
	findings, err := gatherFindings(unseen.SplitTags(*tags))
	if err != nil {
		return err
	}
	return bot.Run(context.Background(), findings, o)
}

func gatherFindings(tags []string) (bot.Findings, error) {
	evidence, store, config, err := plan.Read(".")
	if err != nil {
		return bot.Findings{}, err
	}
	// Posting would pass a suite that never ran off as one with nothing to heal.
	if len(evidence.Runs) == 0 {
		return bot.Findings{}, fmt.Errorf(`%s holds no run; run "healfix test" or "healfix merge" first`, store.Dir)
	}
	findings := bot.Findings{Root: store.Root, Report: report.New(evidence.Runs, evidence.Decisions, config.HealScore)}
	if !evidence.Broken() {
		return findings, nil
	}
	defer progress.Show(os.Stderr, "reading the source...")()
	program, err := plan.Load(store.Root, []string{"./..."}, tags, evidence)
	if err != nil {
		return findings, err
	}
	findings.Items = program.Plan(plan.Options{MinScore: config.HealScore})
	findings.Changes, err = program.Changes(findings.Items)
	return findings, err
}
