// Package fixer does the work of healfix diff, apply and harden: it plans each module's fixes, and shows or writes them.
package fixer

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/progress"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/internal/unseen"
)

// Format is what goes to standard output.
type Format int

// The formats.
const (
	Nothing Format = iota
	Diff
	FileList
	JSON
)

// A Job is one run of a command.
type Job struct {
	// Dir is the absolute folder that patterns and printed paths start from.
	Dir            string
	Patterns, Tags []string
	plan.Options
	// Write makes the changes, and Commit also commits each fix.
	Write, Commit  bool
	Format         Format
	Stdout, Stderr io.Writer
}

// Run returns the items of every module that the job concerns.
func (j Job) Run() ([]plan.Item, error) {
	roots, err := modules(j.Dir)
	if err != nil {
		return nil, err
	}
	var items []plan.Item
	tested, eventful := false, false
	for _, root := range roots {
		m, err := j.module(root, j.Dir)
		if err != nil {
			return nil, err
		}
		items, tested, eventful = append(items, m.items...), tested || m.program.Tested(), eventful || m.eventful
	}
	if !tested {
		if err := j.explainNoRun(eventful); err != nil {
			return nil, err
		}
	}
	return items, j.printJSON(items)
}

// RunAfter is Run for the events of one test run, in the modules that it tested.
func (j Job) RunAfter(runID string, roots []string) (items []plan.Item, err error) {
	for _, root := range roots {
		_, store, _, err := plan.Read(root)
		if err != nil {
			return nil, err
		}
		runs, err := store.Run(runID)
		if err != nil {
			return nil, err
		}
		j.Patterns, j.Only = nil, nil
		for _, run := range runs {
			for _, event := range run.Events {
				j.Patterns, j.Only = append(j.Patterns, "./"+run.Package), append(j.Only, event.ID)
			}
		}
		if j.Only == nil {
			continue
		}
		j.Patterns = slices.Compact(j.Patterns)
		m, err := j.module(root, root)
		if err != nil {
			return nil, err
		}
		items = append(items, m.items...)
	}
	return items, j.printJSON(items)
}

// modules returns the one that holds a folder, and those of its workspace below that folder.
func modules(dir string) ([]string, error) {
	members, err := patch.Workspace(dir)
	if err != nil {
		return nil, err
	}
	members = slices.DeleteFunc(members, func(member string) bool {
		below, err := filepath.Rel(patch.Resolve(dir), patch.Resolve(member))
		return err != nil || below == "." || !filepath.IsLocal(below)
	})
	root, err := settings.ModuleRoot(dir)
	if err == nil {
		return append([]string{root}, members...), nil
	}
	if len(members) > 0 {
		return members, nil
	}
	return nil, err
}

// A module is the plan for one sidecar.
type module struct {
	store    *sidecar.Store
	eventful bool
	program  *plan.Program
	items    []plan.Item
}

// module does the job for one module, with the patterns starting from dir.
func (j Job) module(root, dir string) (module, error) {
	m, err := j.open(root, dir)
	if err == nil && len(m.items) > 0 {
		err = j.finish(m)
	}
	return m, err
}

func (j Job) open(root, dir string) (m module, err error) {
	evidence, store, config, err := plan.Read(root)
	if err != nil {
		return m, err
	}
	m.store, m.eventful = store, evidence.Eventful()
	restored, err := patch.Recover(store)
	if err != nil {
		return m, err
	}
	if len(restored) > 0 {
		j.notef("healfix: restored %s after an interrupted write", report.Plural(len(restored), "file"))
	}
	defer progress.Show(j.Stderr, "healfix: reading the packages...")()
	if m.program, err = plan.Load(dir, j.Patterns, j.Tags, evidence); err != nil {
		return m, err
	}
	j.MinScore = cmp.Or(j.MinScore, config.HealScore)
	m.items = m.program.Plan(j.Options)
	return m, nil
}

func (j Job) finish(m module) error {
	fixes := slices.DeleteFunc(slices.Clone(m.items), func(item plan.Item) bool { return item.Status != plan.Fixable })
	changes, err := m.program.Changes(fixes)
	if err != nil {
		return fmt.Errorf("%w; no file was changed", err)
	}
	if j.Commit {
		err = commitEach(m, fixes, changes)
	} else if j.Write {
		err = uninterrupted(func() error {
			_, err := patch.Apply(m.store, changes)
			return err
		})
	}
	if err != nil {
		return err
	}
	return j.print(m, len(fixes), changes)
}

// explainNoRun keeps a job that looked at no test from passing for a clean one.
func (j Job) explainNoRun(eventful bool) error {
	if eventful {
		j.notef("healfix: no test of these packages has a run on record, but others have; name them, as with ./...")
		return nil
	}
	if err := unseen.Check(j.Dir, j.Tags); err != nil {
		return err
	}
	j.notef(`healfix: no test of these packages has a run on record; "healfix test" makes one`)
	return nil
}
