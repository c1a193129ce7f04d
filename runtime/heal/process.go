package heal

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/engine"
)

// go test starts a package's tests in its folder. They may leave it, so it is read before any of them runs.
var packageDir, packageDirErr = os.Getwd()

// moduleRoot is the package's folder itself when a test binary runs outside its module.
var moduleRoot = sync.OnceValue(func() string {
	root, err := settings.ModuleRoot(packageDir)
	if err != nil {
		return packageDir
	}
	return root
})

// process holds the engine and its options. It is set up on first use, after TestMain has had its say
// about the environment.
var process struct {
	sync.Mutex
	engine  *engine.Engine
	options engine.Options
}

// theEngine returns the process's engine, or the reason why the settings allow none.
func theEngine() (*engine.Engine, error) {
	process.Lock()
	defer process.Unlock()
	if process.engine == nil {
		if err := startEngine(); err != nil {
			return nil, fmt.Errorf("healfix: %w", err)
		}
	}
	return process.engine, nil
}

func startEngine() error {
	if packageDirErr != nil {
		return packageDirErr
	}
	pkg, err := filepath.Rel(moduleRoot(), packageDir)
	if err != nil {
		return err
	}
	if process.options.Settings, err = settings.Load(moduleRoot()); err != nil {
		return err
	}
	process.engine, err = engine.New(moduleRoot(), filepath.ToSlash(pkg), process.options)
	return err
}

// Configure changes the options of the process. They win over the environment and .healfix/config.toml.
// Set the mode before [Run], which in mode off returns objects that healfix never sees again.
// After an error, which names the setting, the options are as they were.
func Configure(options ...Option) error {
	e, err := theEngine()
	if err != nil {
		return err
	}
	process.Lock()
	defer process.Unlock()
	changed, err := withOptions(process.options, options)
	if err != nil {
		return err
	}
	if err := e.Configure(func(o *engine.Options) { *o = changed }); err != nil {
		return fmt.Errorf("healfix: %w", err)
	}
	process.options = changed
	return nil
}

// modeWith returns the mode that the options would give on top of the process's.
func modeWith(options []Option) (Mode, error) {
	if _, err := theEngine(); err != nil {
		return Off, err
	}
	process.Lock()
	defer process.Unlock()
	changed, err := withOptions(process.options, options)
	return changed.Mode, err
}

func withOptions(base engine.Options, options []Option) (engine.Options, error) {
	for _, option := range options {
		if option.fault != nil {
			return base, fmt.Errorf("healfix: %w", option.fault)
		}
	}
	apply(&base, options)
	if err := base.Validate(); err != nil {
		return base, fmt.Errorf("healfix: %w", err)
	}
	return base, nil
}
