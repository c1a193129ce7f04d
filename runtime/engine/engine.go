// Package engine decides when to record, wait, reveal, heal or refuse. It knows a browser only through package browser.
//
// Every call takes one course, in attempt.go: look at the locator's matches, choose a route, send the real call once,
// and conclude. A locator that matches is recorded (record.go). One that does not climbs the ladder (ladder.go),
// unless the call does not wait (glance.go) or checks for absence (absence.go).
package engine

import (
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/mask"
)

// An Engine serves one test process. It is safe for concurrent use.
type Engine struct {
	root, pkg string
	config    atomic.Pointer[config]
	// configuring makes a change of the options atomic.
	configuring sync.Mutex

	// secrets holds passwords, and what was typed outside any test. Sharing more between tests would let their order change a baseline.
	secrets     mask.Values
	precedents  precedents
	pictures    pictureBudget
	stats       stats
	activations atomic.Int32

	archivesMu sync.Mutex
	archives   map[string]*archive
}

// New returns an engine for the package in the slash folder pkg of the module at root.
func New(root, pkg string, options Options) (*Engine, error) {
	c, err := newConfig(options)
	if err != nil {
		return nil, err
	}
	e := &Engine{root: root, pkg: pkg, archives: map[string]*archive{}, pictures: pictureBudget{since: time.Now()}}
	e.config.Store(c)
	return e, nil
}

// Configure changes the options of the process.
func (e *Engine) Configure(change func(*Options)) error {
	e.configuring.Lock()
	defer e.configuring.Unlock()
	c, err := e.config.Load().with(change)
	if err == nil {
		e.config.Store(c)
	}
	return err
}

// An archive is a sidecar folder, with what the process reads from it only once.
type archive struct {
	*sidecar.Store
	log     *sidecar.Log
	lessons lessons
	earlier func() ([]sidecar.TestRun, error)
}

func (e *Engine) archive(dir string) *archive {
	e.archivesMu.Lock()
	defer e.archivesMu.Unlock()
	if e.archives[dir] == nil {
		store := sidecar.Open(e.root, dir)
		e.archives[dir] = &archive{
			Store: store, log: store.NewLog(buildTags()), lessons: lessons{store: store}, earlier: sync.OnceValues(store.History),
		}
	}
	return e.archives[dir]
}

func buildTags() []string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return strings.Split(setting.Value, ",")
			}
		}
	}
	return nil
}
