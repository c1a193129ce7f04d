package heal

import (
	"log"
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/runtime/engine"
)

// Tests named TestCore also run in Firefox, and on older versions of playwright-go.

var (
	healing playwright.Browser
	expect  = NewAssertions()
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "healfix")
	if err == nil {
		defer os.RemoveAll(dir)
		err = Configure(WithMode(Auto), WithDir(dir))
	}
	stop := func() {}
	if err == nil {
		healing, stop, err = browsertest.Launch(Run)
	}
	if err != nil {
		log.Panic(err)
	}
	defer stop()
	m.Run()
}

// must is for steps that are not under test.
func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[V any](t testing.TB, what string, got, want V) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %#v, want %#v", what, got, want)
	}
}

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if got != want {
		t.Errorf("%s is a %T at %[2]p, want the %T at %[3]p", what, got, want)
	}
}

func wrapped(t testing.TB, what string, object any) {
	t.Helper()
	if _, ok := object.(shim); !ok {
		t.Errorf("%s is a %T, want a shim", what, object)
	}
}

func open(t testing.TB, html string, options ...playwright.BrowserNewContextOptions) playwright.Page {
	t.Helper()
	return openIn(t, healing, html, options...)
}

func openIn(t testing.TB, browser playwright.Browser, html string, options ...playwright.BrowserNewContextOptions) playwright.Page {
	t.Helper()
	url := browsertest.Serve(t, html)
	context := must(browser.NewContext(options...))
	t.Cleanup(func() { ok(t, context.Close()) })
	page := must(context.NewPage())
	must(page.Goto(url))
	return page
}

// A spy takes the engine's place on one page.
type spy struct {
	mu    sync.Mutex
	calls []engine.Call
}

// spyOn answers the page's calls with do, or sends them as they are if that is nil.
func spyOn(page playwright.Page, do func(engine.Call) (any, error)) *spy {
	s := &spy{}
	page.(*pageShim).do = func(c engine.Call) (any, error) {
		s.mu.Lock()
		s.calls = append(s.calls, c)
		s.mu.Unlock()
		if do != nil {
			return do(c)
		}
		return c.Send(nil, 0)
	}
	return s
}

func (s *spy) all() []engine.Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

func (s *spy) last() engine.Call {
	calls := s.all()
	return calls[len(calls)-1]
}

// Browser serves the examples.
func Browser() playwright.Browser { return healing }
