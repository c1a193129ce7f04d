package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/progress"
	"github.com/healfix/healfix/internal/prune"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/runtime/plain"
)

// keptBackups leaves "healfix undo" something to undo, however old.
const keptBackups = 1

func init() {
	register(command{
		name: "prune", args: "[-dry-run] [-tests] [-days N]", summary: "drop baseline entries that are gone from the source, and old files",
		help: `Prune drops the baseline entries whose locator no Go file of the module can spell any more, under
any build tags, and lists them. In doubt it keeps an entry. It also removes old backups, logs and
screenshots, except the newest backup and what the latest runs need.

Example:
  healfix prune -dry-run`,
		run: runPrune,
	})
}

func runPrune(flags *flag.FlagSet, args []string) error {
	dryRun := flags.Bool("dry-run", false, "only say what would go")
	tests := flags.Bool("tests", false, "also drop the whole baseline of a test whose function is gone")
	days := flags.Int("days", 30, "the age from which backups, logs and screenshots are old")
	if err := parseFlagsOnly(flags, args); err != nil {
		return err
	}
	if *days < 0 || *days > 36500 {
		return errors.New("-days must be between 0 and 36500")
	}
	age := time.Duration(*days) * 24 * time.Hour
	store, err := moduleSidecar()
	if err != nil {
		return err
	}
	baselines, err := store.Baselines()
	if err != nil {
		return err
	}
	done := progress.Show(os.Stderr, "reading the source...")
	source, err := prune.Read(store)
	if done(); err != nil {
		return err
	}
	leftovers, err := store.Leftovers(source.Lacks, age)
	if err != nil {
		return err
	}
	count, orphans := 0, 0
	for _, baseline := range baselines {
		kept, dropped := source.Cut(baseline, *tests)
		if dropped != nil && !*dryRun {
			if err := store.SaveBaseline(kept); err != nil {
				return err
			}
		}
		for _, name := range dropped {
			fmt.Println(plain.Line(fmt.Sprintf("%s: %s", report.TestName(kept.TestID), name)))
		}
		if count += len(dropped); kept.Entries != nil && source.Lacks(kept.TestID) {
			orphans++
		}
	}
	backups, err := patch.Prune(store, keptBackups, age, *dryRun)
	if err == nil && !*dryRun {
		err = store.Remove(leftovers)
	}
	if err != nil {
		return err
	}
	verb := "dropped"
	if *dryRun {
		verb = "would drop"
	}
	fmt.Printf("%s %s, %s, %s and %s\n", verb, report.Plural(count, "locator"), report.Plural(backups, "backup"),
		report.Plural(len(leftovers.Logs), "log"), report.Plural(len(leftovers.Shots), "screenshot"))
	if orphans > 0 {
		fmt.Printf("kept %s whose test is gone but whose locators may not be; -tests drops those too\n", report.Plural(orphans, "baseline"))
	}
	return nil
}
