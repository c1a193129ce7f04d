package plan

import (
	"path/filepath"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

// Evidence is what a plan rests on.
type Evidence struct {
	// Root is the absolute folder that the runs' paths are relative to.
	Root string
	// Runs holds the newest execution of each test.
	Runs      []sidecar.TestRun
	Decisions []sidecar.Decision
}

// Read returns the evidence, the sidecar and the settings of the module that holds dir.
// With learning off, the evidence has no decisions.
func Read(dir string) (Evidence, *sidecar.Store, settings.Settings, error) {
	root, err := settings.ModuleRoot(dir)
	if err != nil {
		return Evidence{}, nil, settings.Settings{}, err
	}
	config, err := settings.Load(root)
	if err != nil {
		return Evidence{}, nil, config, err
	}
	store := sidecar.Open(root, config.Dir)
	ev := Evidence{Root: root}
	if ev.Runs, err = store.Latest(); err == nil && config.Learning {
		ev.Decisions, err = store.Decisions()
	}
	return ev, store, config, err
}

// withWorkspace adds the locators that still work in the workspace's other modules, which may share a definition with this one.
func (ev Evidence) withWorkspace() (Evidence, error) {
	members, err := patch.Workspace(ev.Root)
	ev.Runs = slices.Clip(ev.Runs)
	for _, member := range members {
		if patch.Resolve(member) == patch.Resolve(ev.Root) {
			continue
		}
		other, _, _, err := Read(member)
		if err != nil {
			return ev, err
		}
		for _, run := range other.Runs {
			run.Package, run.Events = absolute(other.Root, run.Package), nil
			run.Uses = slices.DeleteFunc(run.Uses, func(use sidecar.Use) bool { return !use.Found })
			eachStackOf(&run, func(stack locator.Stack) {
				for i := range stack {
					stack[i].File = absolute(other.Root, stack[i].File)
				}
			})
			ev.Runs = append(ev.Runs, run)
		}
	}
	return ev, err
}

// absolute returns the file that a slash path from the sidecar names.
func absolute(root, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(root, name)
}

// Tags returns the build tags that the runs used, with some more.
func (ev Evidence) Tags(more ...string) []string {
	tags := slices.Clone(more)
	for _, run := range ev.Runs {
		tags = append(tags, run.Tags...)
	}
	return slices.Compact(slices.Sorted(slices.Values(tags)))
}

// Eventful reports whether any run has an event.
func (ev Evidence) Eventful() bool {
	return slices.ContainsFunc(ev.Runs, func(run sidecar.TestRun) bool { return len(run.Events) > 0 })
}

// Broken reports whether any run has an event that a plan without options would mention.
func (ev Evidence) Broken() bool {
	quiet := []sidecar.Outcome{sidecar.Recovered, sidecar.Brittle, sidecar.Fault}
	return slices.ContainsFunc(ev.Runs, func(run sidecar.TestRun) bool {
		return slices.ContainsFunc(run.Events, func(e sidecar.Event) bool { return !slices.Contains(quiet, e.Outcome) })
	})
}

// Covers reports whether a test in a folder has run, or any run has made a call there.
func (ev Evidence) Covers(dir string) bool { return ev.folders()[patch.Resolve(dir)] }

// folders returns those of the tests and of their calls, after following symbolic links.
func (ev Evidence) folders() map[string]bool {
	names := map[string]bool{}
	for i := range ev.Runs {
		names[ev.Runs[i].Package] = true
		eachStackOf(&ev.Runs[i], func(stack locator.Stack) {
			for _, site := range stack {
				names[filepath.Dir(site.File)] = true
			}
		})
	}
	folders := map[string]bool{}
	for name := range names {
		folders[patch.Resolve(absolute(ev.Root, name))] = true
	}
	return folders
}

// eachStack visits the stack of a call, and those of its locator's links.
func eachStack(stack locator.Stack, chain locator.Chain, visit func(locator.Stack)) {
	visit(stack)
	for _, link := range chain {
		visit(link.Stack)
		if link.Arg != nil {
			eachStack(nil, link.Arg.Chain, visit)
		}
		for _, option := range link.Options {
			eachStack(nil, option.Chain, visit)
		}
	}
}

// eachStackOf visits every stack of a run.
func eachStackOf(run *sidecar.TestRun, visit func(locator.Stack)) {
	for i := range run.Events {
		eachStack(run.Events[i].Stack, run.Events[i].Locator, visit)
	}
	for i := range run.Uses {
		eachStack(run.Uses[i].Stack, run.Uses[i].Locator, visit)
	}
}
