package plan

import (
	"path/filepath"

	"github.com/healfix/healfix/internal/locator"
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
	if ev.Runs, err = store.Latest(); err == nil {
		ev.Decisions, err = store.Decisions()
	}
	return ev, store, config, err
}

// path returns the absolute form of a slash path from the sidecar.
func (ev Evidence) path(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(ev.Root, name)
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
