package instrument

import (
	"slices"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

// A module is one whose tests use playwright-go. A run in a workspace can have several.
type module struct {
	settings settings.Settings
	store    *sidecar.Store
	// unwritable says why the run could not be recorded, if so.
	unwritable error

	suites listing
}

type modules []module

// loadModules reads the settings and the sidecar of each suite's module, so that a fault in them stops the run early.
func loadModules(suites listing) (modules, error) {
	var all modules
	for _, suite := range suites {
		root, err := settings.ModuleRoot(suite.Dir)
		if err != nil {
			return nil, err
		}
		if known := slices.IndexFunc(all, func(m module) bool { return m.store.Root == root }); known >= 0 {
			all[known].suites = append(all[known].suites, suite)
			continue
		}
		defaults := settings.Default()
		defaults.Mode = settings.Auto
		s, err := settings.LoadOver(root, defaults)
		if err != nil {
			return nil, err
		}
		store := sidecar.Open(root, s.Dir)
		if err := store.Check(); err != nil {
			return nil, err
		}
		all = append(all, module{settings: s, store: store, unwritable: checkWritable(s.Dir), suites: listing{suite}})
	}
	return all, nil
}

// sharedEnviron returns the settings on which all the modules agree.
func (all modules) sharedEnviron() []string {
	shared := all[0].settings.Environ()
	for _, module := range all[1:] {
		own := module.settings.Environ()
		shared = slices.DeleteFunc(shared, func(variable string) bool { return !slices.Contains(own, variable) })
	}
	return shared
}

// ownEnviron returns the remaining settings of a suite's module.
func (all modules) ownEnviron(suite *listed) []string {
	module := all[slices.IndexFunc(all, func(m module) bool { return slices.Contains(m.suites, suite) })]
	shared := all.sharedEnviron()
	return slices.DeleteFunc(module.settings.Environ(), func(variable string) bool { return slices.Contains(shared, variable) })
}
