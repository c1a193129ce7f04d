package engine

import (
	"fmt"
	"os"
	"sync"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/mask"
	"github.com/healfix/healfix/runtime/plain"
)

// A Reporter is the part of testing.TB that the engine speaks to.
type Reporter interface {
	Log(args ...any)
	Error(args ...any)
}

// A Test is one execution of a test or subtest.
type Test struct {
	engine *Engine
	id     sidecar.TestID
	typed  mask.Values
	// family holds what a top-level test and all its subtests have typed, as they work on the same data.
	family *mask.Values

	// opened reads the baseline at the first call, so that a test with no locator leaves no trace.
	opened  sync.Once
	archive *archive
	log     *sidecar.TestLog
	// damaged is set when the baseline cannot be read. The test then runs as it would without healfix.
	damaged bool

	mu       sync.Mutex
	reporter Reporter
	ended    bool
	journal  journal
	watches  []*watch
	// helped is set once a call got through by a heal or a reveal.
	helped bool
	// keepsBaseline is set once the app is known to differ from the baseline, which is the evidence for the fix.
	keepsBaseline bool
	pictures      map[string][]byte
}

// Begin starts a test. Calls outside any test share one with an empty name, which reports on stderr.
func (e *Engine) Begin(name string, parent *Test, reporter Reporter) *Test {
	t := &Test{engine: e, id: sidecar.TestID{Package: e.pkg, Test: name}, reporter: reporter, typed: mask.Values{Numbered: true}}
	switch {
	case parent != nil:
		t.typed.Inherit(&parent.typed)
		t.family = parent.family
	case name == "":
		t.family = &e.secrets
	default:
		t.family = &mask.Values{}
	}
	return t
}

// open reports whether the engine can serve the test.
func (t *Test) open(c *config) bool {
	t.opened.Do(func() {
		t.archive = t.engine.archive(c.Dir)
		t.log = t.archive.log.Begin(t.id)
		baseline, err := t.archive.Baseline(t.id)
		t.journal = newJournal(baseline)
		if t.damaged = err != nil; t.damaged {
			t.fault(err)
		}
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.damaged && !t.ended
}

// End takes the test's verdict (Passed, Failed, Skipped, or empty if unknown), which it asks for
// after its own last checks, as those may fail the test. Ending twice is safe.
func (t *Test) End(ask func() sidecar.Verdict) {
	t.opened.Do(func() {})
	t.mu.Lock()
	over, watches := t.ended || t.log == nil, t.watches
	t.ended = t.ended || t.log == nil
	t.mu.Unlock()
	if over {
		return
	}
	for _, w := range watches {
		w.check()
	}
	verdict := ask()
	for _, event := range t.pendingEvents(verdict) {
		t.emit(event, t.engine.config.Load().Quiet)
	}

	t.mu.Lock()
	baseline, uses, pictures := t.journal.baseline(t.id), t.journal.uses(), t.pictures
	save := verdict == sidecar.Passed && !t.keepsBaseline && !t.damaged
	if verdict == sidecar.Passed && t.helped {
		verdict = sidecar.PassedByHealing
	}
	t.mu.Unlock()
	if save {
		t.fault(t.archive.SaveBaseline(baseline))
		for name, picture := range pictures {
			_, err := t.archive.SaveShot(name, picture)
			t.fault(err)
		}
	}
	if err := t.log.End(verdict, uses); err != nil {
		t.say(err.Error())
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended, t.journal, t.watches, t.pictures = true, newJournal(sidecar.Baseline{}), nil, nil
}

// say writes a line to the test's log, for as long as there is one.
func (t *Test) say(text string) { t.tell(Reporter.Log, text) }

// fail makes the test fail.
func (t *Test) fail(text string) { t.tell(Reporter.Error, text) }

func (t *Test) tell(method func(Reporter, ...any), text string) {
	line := "healfix: " + plain.Line(text)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.reporter == nil || t.ended {
		fmt.Fprintln(os.Stderr, line)
	} else {
		method(t.reporter, line)
	}
}

// fault reports a trouble of healfix's own, if there is one.
func (t *Test) fault(err error) {
	if err != nil {
		t.emit(sidecar.Event{Outcome: sidecar.Fault, Reason: t.hide(err.Error())}, false)
	}
}
