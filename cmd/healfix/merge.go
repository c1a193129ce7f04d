package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/healfix/healfix/internal/progress"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/plain"
)

func init() {
	register(command{
		name: "merge", args: "sidecar...", summary: "join the sidecars of several machines into this module's",
		help: `Merge copies the runs, baselines, decisions and screenshots of other sidecars into this module's,
with the same result in any order. Name each .healfix folder, or the folder that holds it.
A test's baseline comes from the sidecar where it passed last. If any file is damaged, nothing is written.

Example:
  healfix merge shards/*`,
		run: runMerge,
	})
}

func runMerge(flags *flag.FlagSet, args []string) error {
	folders, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(folders) == 0 {
		return errors.New("name the sidecars to merge, as in: healfix merge shards/*")
	}
	store, err := moduleSidecar()
	if err != nil {
		return err
	}
	var shards []*sidecar.Store
	for _, folder := range folders {
		shard, err := sidecar.OpenShard(folder)
		if err != nil {
			return err
		}
		shards = append(shards, shard)
	}
	done := progress.Show(os.Stderr, "merging...")
	merged, err := store.Merge(shards)
	if done(); err != nil {
		return err
	}
	for _, name := range merged.Disputed {
		fmt.Fprintf(os.Stderr, "healfix merge: a candidate for %s was both approved and rejected; it stays rejected\n", plain.Line(name))
	}
	fmt.Printf("merged %s: took %s, %s, %s and %s\n", report.Plural(len(shards), "sidecar"), report.Plural(merged.Baselines, "baseline"),
		report.Plural(merged.Decisions, "decision"), report.Plural(merged.Logs, "log"), report.Plural(merged.Shots, "screenshot"))
	return nil
}
