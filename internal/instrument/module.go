package instrument

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

// A module is one whose tests use playwright-go. A run in a workspace can have several.
type module struct {
	settings settings.Settings
	store    *sidecar.Store
	suites   listing
	// unwritable says why the store is a copy that lasts only for the run, if so.
	unwritable error
	// runs are the module's tests as they ended.
	runs []sidecar.TestRun
}

type modules []module

// loadModules reads the settings and the sidecar of each suite's module, so that a fault in them stops the run early.
func loadModules(suites listing, scratch string) (modules, error) {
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
		m := module{settings: s, store: store, suites: listing{suite}}
		if m.unwritable = checkWritable(s.Dir); m.unwritable != nil {
			if err := m.useCopy(filepath.Join(scratch, fmt.Sprint("sidecar-", len(all)))); err != nil {
				return nil, fmt.Errorf("copying %s, which cannot be written to: %w", s.Dir, err)
			}
		}
		all = append(all, m)
	}
	return all, nil
}

// useCopy moves the run to a copy of the sidecar, so that a read-only checkout gets its summary and status too.
func (m *module) useCopy(dir string) error {
	if _, err := os.Stat(m.store.Dir); err == nil {
		if err := os.CopyFS(dir, os.DirFS(m.store.Dir)); err != nil {
			return err
		}
	}
	m.settings.Dir, m.store = dir, sidecar.Open(m.store.Root, dir)
	return nil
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
