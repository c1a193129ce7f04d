package engine

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/healfix/healfix/runtime/browser"
)

// A Page is the engine's state for one tab.
type Page struct {
	tab    browser.Page
	engine *Engine
	probed atomic.Bool

	mu sync.Mutex
	// changes are the page's own options. own is the result of applying them to base.
	changes   []func(*Options)
	base, own *config
	calm      calm
	// lastInput is when the test last used the keyboard, the mouse or an element handle.
	lastInput time.Time
	// unmaskable is set once text was typed where no screenshot can hide it.
	unmaskable bool
	watches    []*watch
}

// NewPage returns the state for a tab.
func (e *Engine) NewPage(tab browser.Page) *Page { return &Page{tab: tab, engine: e} }

// Configure changes the options for this page alone.
func (p *Page) Configure(change func(*Options)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	base, changes := p.engine.config.Load(), append(slices.Clip(p.changes), change)
	own, err := base.with(changes...)
	if err == nil {
		p.changes, p.base, p.own = changes, base, own
	}
	return err
}

// config returns the options in force. If the process's have changed and clash with the page's, the page keeps the last ones.
func (p *Page) config() *config {
	base := p.engine.config.Load()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.changes) == 0 {
		return base
	}
	if p.base != base {
		if own, err := base.with(p.changes...); err == nil {
			p.own = own
		}
		p.base = base
	}
	return p.own
}

// Acted tells of input that reached the page without a locator: keyboard, mouse or an element handle.
func (p *Page) Acted() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastInput = time.Now()
	p.calm.since = p.lastInput
}

// stir notes an action, after which the page has to settle anew.
func (p *Page) stir() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.calm.since = time.Now()
}

// Closing is called before the page, its context or its browser is closed.
func (p *Page) Closing() {
	p.mu.Lock()
	watches := p.watches
	p.watches = nil
	p.mu.Unlock()
	for _, w := range watches {
		w.check()
	}
}
