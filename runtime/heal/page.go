package heal

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/runtime/engine"
)

// pageState is what the shim keeps for a page.
type pageState struct {
	started sync.Once
	// state is nil if healfix could not take the page on; its calls then go straight to playwright-go.
	state  *engine.Page
	engine *engine.Engine
	// do is the engine's Do.
	do        func(engine.Call) (any, error)
	internals internals
	requests  requests
	closed    atomic.Bool
	// lastTest stands in where a call's goroutine leads to no test, as in callbacks.
	lastTest atomic.Pointer[test]

	optionsMu sync.Mutex
	options   []Option
}

// wrapPage returns a page's shim.
func wrapPage(raw playwright.Page) *pageShim {
	page := intern(raw, func() *pageShim { return &pageShim{rawPage: raw} })
	page.started.Do(func() {
		defer contain()
		if err := page.start(); err != nil {
			reportFault(nil, err)
		}
	})
	return page
}

// pageOf is wrapPage for a page that may be missing.
func pageOf(raw playwright.Page) *pageShim {
	page, _ := outward(nil, raw).(*pageShim)
	return page
}

func (w *pageShim) start() (err error) {
	// This listener also keeps the shim alive for as long as its page.
	w.listeners.own(w.rawPage, "close", func() { w.closed.Store(true) })
	if w.engine, err = theEngine(); err != nil {
		return err
	}
	if w.internals, err = readInternals(w.rawPage); err != nil {
		return err
	}
	w.requests.watch(&w.listeners, w.rawPage)
	w.state, w.do = w.engine.NewPage(pageView{w}), w.engine.Do
	w.lastTest.Store(tests.current())
	if opener, _ := w.rawPage.Opener(); opener != nil {
		return w.inherit(existing[pageShim](opener))
	}
	return nil
}

// inherit gives a popup the options of the page that opened it, which may be nil, and its test if it has none.
func (w *pageShim) inherit(opener *pageShim) error {
	if opener == nil {
		return nil
	}
	w.lastTest.CompareAndSwap(nil, opener.lastTest.Load())
	opener.optionsMu.Lock()
	options := slices.Clone(opener.options)
	opener.optionsMu.Unlock()
	return w.configure(options)
}

func (w *pageShim) configure(options []Option) error {
	if w.state == nil || len(options) == 0 {
		return nil
	}
	w.optionsMu.Lock()
	defer w.optionsMu.Unlock()
	if err := w.state.Configure(func(o *engine.Options) { apply(o, options) }); err != nil {
		return fmt.Errorf("healfix: %w", err)
	}
	w.options = append(w.options, options...)
	return nil
}

// test returns the test that the calling goroutine's use of the page belongs to. The page may be nil.
func (w *pageShim) test() *test {
	current := tests.current()
	if w == nil {
		return tests.orUnnamed(current)
	}
	if current == nil {
		return tests.orUnnamed(w.lastTest.Load())
	}
	w.lastTest.Store(current)
	return current
}

func (w *pageShim) root() target { return target{page: w, frame: w.rawPage.MainFrame()} }

func (w *frameShim) root() target { return target{page: pageOf(w.rawFrame.Page()), frame: w.rawFrame} }

// AddLocatorHandler hands the handler the user's own locator, which knows its chain.
func (w *pageShim) AddLocatorHandler(locator playwright.Locator, handler func(playwright.Locator), options ...playwright.PageAddLocatorHandlerOptions) error {
	adapted := handler
	if handler != nil {
		adapted = func(playwright.Locator) { handler(locator) }
	}
	return w.rawPage.AddLocatorHandler(inward(w, locator), adapted, options...)
}

func (w *pageShim) Close(options ...playwright.PageCloseOptions) error {
	// With RunBeforeUnload the page may stay open.
	if len(options) != 1 || options[0].RunBeforeUnload == nil || !*options[0].RunBeforeUnload {
		closing(w.rawPage)
	}
	return w.rawPage.Close(options...)
}

func (w *browserContextShim) Close(options ...playwright.BrowserContextCloseOptions) error {
	closing(w.rawBrowserContext.Pages()...)
	return w.rawBrowserContext.Close(options...)
}

func (w *browserShim) Close(options ...playwright.BrowserCloseOptions) error {
	for _, context := range w.rawBrowser.Contexts() {
		closing(context.Pages()...)
	}
	return w.rawBrowser.Close(options...)
}

// closing gives the engine its last look at the pages. In an event handler it could get no reply.
func closing(pages ...playwright.Page) {
	defer contain()
	if callers().inHandler {
		return
	}
	for _, raw := range pages {
		if existing[pageShim](raw) == nil {
			continue
		}
		if page := wrapPage(raw); page.state != nil && !page.closed.Load() {
			page.state.Closing()
		}
	}
}
