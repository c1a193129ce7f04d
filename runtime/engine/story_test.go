package engine_test

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/internal/ocrtest"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/heal"
)

var browser playwright.Browser

func TestMain(m *testing.M) {
	if err := heal.Configure(heal.WithMode(heal.Auto), heal.WithQuiet(true)); err != nil {
		log.Fatal(err)
	}
	if err := ocrtest.BuildHelper(); err != nil {
		log.Fatal(err)
	}
	launched, stop, err := browsertest.Launch(heal.Run)
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	browser = launched
	m.Run()
}

// A user is what a story's test has at hand. Its first error ends the run, as t.Fatal would.
type user struct {
	playwright.Page
	playwright.PlaywrightAssertions
}

type failure struct{ error }

func (u user) at(selector string) playwright.Locator { return u.Page.Locator(selector) }

func (u user) expect(selector string) playwright.LocatorAssertions {
	return u.PlaywrightAssertions.Locator(u.at(selector))
}

func (u user) button(name string) playwright.Locator {
	return u.GetByRole(*playwright.AriaRoleButton, playwright.PageGetByRoleOptions{Name: name})
}

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func get[V any](value V, err error) V {
	must(err)
	return value
}

func want[V comparable](got, wanted V) {
	if got != wanted {
		must(fmt.Errorf("got %v, want %v", got, wanted))
	}
}

func click(selector string) func(user) { return func(u user) { must(u.at(selector).Click()) } }

// A story is a test that passes on a page, and what must happen to it once the page has changed.
type story struct {
	name string
	// page is recorded, unless unrecorded is set. What follows <!--frame--> in it is served as /frame.
	page       string
	unrecorded bool
	// edits holds pairs of old and new text.
	edits   []string
	test    func(user)
	options []heal.Option

	fails bool
	// hits lists the o attributes of the elements that must get a click or input.
	hits string
	// events lists the outcomes; fix is the first event's replacement, and reason a part of its reason.
	events, fix, reason string
	cause               sidecar.Cause
}

// oracle notes what receives input. The matcher does not read an attribute named o.
const oracle = `for (const type of ['click', 'input']) addEventListener(type, event => {
	const name = event.composedPath().find(el => el.getAttribute?.('o'))?.getAttribute('o');
	const hits = top.hits ??= [];
	if (name && (type === 'click' || hits.at(-1) !== name)) hits.push(name);
}, true); addEventListener('submit', event => event.preventDefault())`

// A stage is one story's app and sidecar.
type stage struct {
	t       *testing.T
	browser playwright.Browser
	html    atomic.Value
	url     string
	store   *sidecar.Store
	dir     string
	csp     string
}

var stages atomic.Int32

func newStage(t *testing.T) *stage {
	s := &stage{t: t, browser: browser, dir: t.TempDir()}
	s.store = sidecar.Open(s.dir, s.dir)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		html, frame, _ := strings.Cut(s.html.Load().(string), "<!--frame-->")
		if r.URL.Path == "/frame" {
			html = frame
		}
		if s.csp != "" {
			w.Header().Set("Content-Security-Policy", s.csp)
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprintf(w, "<!doctype html><title>Harbour</title><main>%s</main>", html)
	}))
	t.Cleanup(server.Close)
	// A process remembers its heals by page, so each story gets a page of its own.
	n := stages.Add(1)
	word := string([]rune{'g' + n/20, 'g' + n%20})
	s.url = server.URL + "/app" + word + "/view" + word
	return s
}

// A run is one execution of a story's test.
type run struct {
	sidecar.TestRun
	err  error
	hits string
}

func (r run) outcomes() string {
	var outcomes []string
	for _, event := range r.Events {
		outcomes = append(outcomes, string(event.Outcome))
	}
	return strings.Join(outcomes, " ")
}

// The timeouts of calls that must get through, and of those that must not.
const (
	ample = 20000
	brief = 3000
)

func (s *stage) run(html string, timeout float64, test func(user), options ...heal.Option) (r run) {
	s.t.Helper()
	s.html.Store(html)
	context := get(s.browser.NewContext())
	must(context.AddInitScript(playwright.Script{Content: new(oracle)}))
	page := get(context.NewPage())
	get(page.Goto(s.url))
	page.SetDefaultTimeout(timeout)
	page = heal.Wrap(s.t, page, append(options, heal.WithDir(s.dir))...)

	end := heal.Begin("story")
	func() {
		defer func() {
			if cause := recover(); cause != nil {
				r.err = cause.(failure).error
			}
		}()
		test(user{page, heal.NewAssertions(timeout)})
	}()
	if hits, err := page.Evaluate(`(window.hits ?? []).join(' ')`); err == nil {
		r.hits = hits.(string)
	}
	_ = context.Close() // some stories end the browser's page themselves
	r.err = errors.Join(r.err, end(r.err))
	for _, latest := range get(s.store.Latest()) {
		r.TestRun = latest
	}
	return r
}

func (s *stage) record(html string, test func(user), options ...heal.Option) {
	s.t.Helper()
	if r := s.run(html, ample, test, options...); r.err != nil || len(r.Events) > 0 {
		s.t.Fatalf("the green run: error %v, events %q", r.err, r.outcomes())
	}
}

// files returns the content of the sidecar's files below a folder.
func (s *stage) files(folder string) string {
	var all strings.Builder
	_ = filepath.WalkDir(filepath.Join(s.dir, folder), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all.Write(get(os.ReadFile(path)))
		}
		return nil
	})
	return all.String()
}

func edited(t *testing.T, html string, edits ...string) string {
	t.Helper()
	for pair := range slices.Chunk(edits, 2) {
		if !strings.Contains(html, pair[0]) {
			t.Fatalf("the page has no %q", pair[0])
		}
	}
	return strings.NewReplacer(edits...).Replace(html)
}

func tell(t *testing.T, stories []story) {
	for _, st := range stories {
		t.Run(st.name, func(t *testing.T) {
			t.Parallel()
			s := newStage(t)
			if !st.unrecorded {
				s.record(st.page, st.test)
			}
			baseline := s.files("baseline")
			timeout := float64(ample)
			if st.fails || st.unrecorded {
				timeout = brief
			}
			r := s.run(edited(t, st.page, st.edits...), timeout, st.test, st.options...)
			st.check(t, r)
			if st.events != "" && st.events != "recovered" && !st.unrecorded && s.files("baseline") != baseline {
				t.Errorf("the baseline changed from\n%s\nto\n%s", baseline, s.files("baseline"))
			}
		})
	}
}

func (st story) check(t *testing.T, r run) {
	t.Helper()
	var first sidecar.Event
	if len(r.Events) > 0 {
		first = r.Events[0]
	}
	if (r.err != nil) != st.fails {
		t.Errorf("error: %v; want one: %t", r.err, st.fails)
	}
	if r.hits != st.hits {
		t.Errorf("acted on %q, want %q", r.hits, st.hits)
	}
	if r.outcomes() != st.events {
		t.Errorf("events %q, want %q", r.outcomes(), st.events)
	}
	if got := first.Replacement().String(); st.fix != "" && got != st.fix {
		t.Errorf("replacement %s, want %s", got, st.fix)
	}
	if !strings.Contains(first.Reason, st.reason) || first.Cause != cmp.Or(st.cause, first.Cause) {
		t.Errorf("cause %q and reason %q, want %q and %q", first.Cause, first.Reason, st.cause, st.reason)
	}
	if t.Failed() {
		for _, event := range r.Events {
			t.Logf("%s %s: %s; steps %+v", event.Outcome, event.Locator, event.Reason, event.Steps)
			for _, c := range event.Candidates {
				t.Logf("  %d %s %q %q", c.Score, c.Element.Summary(), c.Doubt, c.Reasons)
			}
		}
	}
}
