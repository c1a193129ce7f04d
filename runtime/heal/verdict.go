package heal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/engine"
)

// A test is one execution of a test, spec or scenario, and the engine's reporter for it.
type test struct {
	name string
	// spec is the name that a framework other than package testing gave it.
	spec  string
	state *engine.Test
	// tb is nil if there is no T to speak to.
	tb    T
	ended atomic.Bool
	// goroutines are those bound to it, guarded by the registry's lock.
	goroutines []uint64

	mu     sync.Mutex
	errors []error
}

func newTest(name string, parent *test, tb T) *test {
	t := &test{name: name, tb: tb}
	var parentState *engine.Test
	if parent != nil {
		parentState = parent.state
	}
	e, _ := theEngine()
	t.state = e.Begin(name, parentState, t)
	return t
}

func (t *test) live() bool { return t != nil && !t.ended.Load() }

// Log writes to the test's log without a position of healfix's own in front, or else to stderr. t may be nil.
func (t *test) Log(args ...any) {
	if !t.live() || t.tb == nil {
		fmt.Fprintln(os.Stderr, args...)
	} else if output, ok := t.tb.(interface{ Output() io.Writer }); ok && t.spec == "" {
		_, _ = fmt.Fprintln(output.Output(), args...)
	} else {
		t.tb.Log(args...)
	}
}

// Error fails the test.
func (t *test) Error(args ...any) {
	if t.name != "" {
		t.mu.Lock()
		t.errors = append(t.errors, errors.New(fmt.Sprint(args...)))
		t.mu.Unlock()
	}
	if !t.live() || t.tb == nil {
		t.Log(args...)
		return
	}
	// Ginkgo notes the failure and then panics, which must not unwind the engine.
	defer func() { _ = recover() }()
	t.tb.Error(args...)
}

func (t *test) takeErrors() []error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.errors)
}

func (t *test) end(verdict func() sidecar.Verdict) {
	defer tests.release(t)
	defer t.ended.Store(true)
	defer contain()
	t.state.End(func() sidecar.Verdict {
		if len(t.takeErrors()) > 0 {
			return sidecar.Failed
		}
		return verdict()
	})
}

// endWith ends the test after all of tb's cleanups, as any of them may fail it. Cleanups run last to first, and the
// first may be older than healfix's first sight of the test, so this one is put at the head of testing's private list.
func (t *test) endWith(tb T) {
	finish := func() {
		panicking, exiting := unwinding()
		t.end(func() sidecar.Verdict {
			switch {
			case tb.Failed() || panicking: // package testing marks a panicking test only after its cleanups
				return sidecar.Failed
			case tb.Skipped():
				return sidecar.Skipped
			case exiting:
				return sidecar.Failed
			}
			return sidecar.Passed
		})
	}
	list := cleanupsOf(tb)
	if list == nil {
		tb.Cleanup(finish)
		return
	}
	list.mu.Lock()
	defer list.mu.Unlock()
	*list.funcs = slices.Insert(*list.funcs, 0, finish)
}

type cleanups struct {
	mu    *sync.RWMutex
	funcs *[]func()
}

// cleanupsOf returns the cleanups of a T, B or F of package testing, or nil.
func cleanupsOf(tb T) *cleanups {
	mu, locks := fieldAs[*sync.RWMutex](tb, "common", "mu")
	funcs, lists := fieldAs[*[]func()](tb, "common", "cleanups")
	if !locks || !lists {
		return nil
	}
	return &cleanups{mu, funcs}
}

// unwinding reports whether the caller runs deferred, during a panic or a Goexit.
func unwinding() (panicking, exiting bool) {
	all := frames(programCounters(make([]uintptr, 64)))
	runs := func(name string) bool {
		return slices.ContainsFunc(all, func(f runtime.Frame) bool { return f.Function == name })
	}
	return runs("runtime.gopanic"), runs("runtime.Goexit")
}
