package heal

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/healfix/healfix/internal/sidecar"
)

// T is the part of testing.TB that healfix uses. Ginkgo's GinkgoT() has it too.
type T interface {
	Name() string
	Cleanup(func())
	Failed() bool
	Skipped() bool
	Helper()
	Log(args ...any)
	Error(args ...any)
	Fatal(args ...any)
}

// Track ties the calls of this goroutine, and of those that it starts, to t until t ends.
// Tests of package testing and testify suites are found without it. With Ginkgo, call it in the outermost
// BeforeEach; it then covers the whole spec.
func Track(t T) {
	t.Helper()
	if _, err := theEngine(); err != nil {
		t.Fatal(err)
		return
	}
	tests.track(t)
}

// Begin is [Track] for a framework that has no T, such as godog without its TestingT option. Call end with
// the test's error, or nil if it passed. end returns what healfix found wrong with the test, such as a void heal.
func Begin(name string) (end func(result error) error) {
	if _, err := theEngine(); err != nil {
		return func(error) error { return err }
	}
	t := tests.beginNamed(name)
	return func(result error) error {
		t.end(func() sidecar.Verdict {
			if result != nil {
				return sidecar.Failed
			}
			return sidecar.Passed
		})
		return errors.Join(t.takeErrors()...)
	}
}

// registry ties goroutines to tests. The engine has been started before any of its methods is called.
type registry struct {
	mu sync.Mutex
	// bound holds, by goroutine, the tests that it runs or was told of, innermost last.
	bound map[uint64][]*test
	// ancestral caches, by goroutine, the test that its line of parents leads to; nil for none.
	ancestral map[uint64]*test
	// running holds the tests of package testing by name.
	running map[string]*test
	unnamed *test
}

var tests = registry{bound: map[uint64][]*test{}, ancestral: map[uint64]*test{}, running: map[string]*test{}}

// maxAncestral bounds the cache, whose goroutines end without notice.
const maxAncestral = 1024

// current returns the test that the calling goroutine works for, or nil.
func (r *registry) current() *test {
	g := thisGoroutine()
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.find(g)
}

func (r *registry) find(g goroutine) *test {
	if t := r.boundTo(g.id); t != nil {
		return t
	}
	if t := g.test(); t != nil {
		return r.bind(g.id, r.beginGoTest(t))
	}
	if g.parent == 0 || g.callsBack() {
		return nil
	}
	if t := r.boundTo(g.parent); t != nil {
		return t
	}
	t, ok := r.ancestral[g.parent]
	if !ok {
		if len(r.ancestral) >= maxAncestral {
			clear(r.ancestral)
		}
		t = r.findAbove(g)
		r.ancestral[g.parent] = t
	}
	if !t.live() {
		return nil
	}
	return t
}

// findAbove follows a goroutine's parents for as long as they are alive.
func (r *registry) findAbove(g goroutine) (found *test) {
	withGoroutines(func(byID map[uint64]goroutine) {
		for g.parent != 0 && !g.callsBack() {
			if found = r.boundTo(g.parent); found != nil {
				return
			}
			g = byID[g.parent]
			if t := g.test(); t != nil {
				// Once its cleanups have begun, a test may be over before it could run one more.
				if t.Context().Err() == nil {
					found = r.bind(g.id, r.beginGoTest(t))
				}
				return
			}
		}
	})
	return found
}

func (r *registry) boundTo(id uint64) *test {
	if bound := r.bound[id]; len(bound) > 0 {
		return bound[len(bound)-1]
	}
	return nil
}

func (r *registry) bind(id uint64, t *test) *test {
	if r.boundTo(id) != t {
		r.bound[id] = append(r.bound[id], t)
		t.goroutines = append(t.goroutines, id)
	}
	return t
}

// beginGoTest returns the record of a test of package testing, under the nearest of its parents that has one.
func (r *registry) beginGoTest(tb testing.TB) *test {
	name := tb.Name()
	if t := r.running[name]; t != nil {
		return t
	}
	var parent *test
	for above := name; parent == nil && strings.Contains(above, "/"); {
		above = above[:strings.LastIndex(above, "/")]
		parent = r.running[above]
	}
	t := newTest(name, parent, tb)
	r.running[name] = t
	t.endWith(tb)
	return t
}

func (r *registry) track(tb T) *test {
	g := thisGoroutine()
	r.mu.Lock()
	defer r.mu.Unlock()
	if goTest, ok := tb.(testing.TB); ok && cleanupsOf(tb) != nil {
		t := r.beginGoTest(goTest)
		// A helper may hold the T of a test above the subtest or scenario that calls it.
		if inner := r.find(g); inner != nil && strings.HasPrefix(inner.name, t.name+"/") {
			return inner
		}
		return r.bind(g.id, t)
	}
	enclosing := r.find(g)
	if enclosing != nil && enclosing.spec == tb.Name() {
		return enclosing
	}
	t := r.beginBelow(enclosing, tb.Name(), tb)
	t.endWith(tb)
	// Ginkgo runs each node of a spec on a new goroutine, and one spec at a time.
	if strings.Contains(g.creator, "/ginkgo") {
		r.bind(g.parent, t)
	}
	return r.bind(g.id, t)
}

func (r *registry) beginNamed(name string) *test {
	g := thisGoroutine()
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.bind(g.id, r.beginBelow(r.find(g), name, nil))
}

// beginBelow begins a test of another framework, which is named like a subtest of the test that runs it.
func (r *registry) beginBelow(enclosing *test, spec string, tb T) *test {
	name := spec
	if enclosing != nil {
		name = enclosing.name + "/" + spec
	}
	t := newTest(name, enclosing, tb)
	t.spec = spec
	return t
}

// orUnnamed returns the test if it is still running, and otherwise the one for calls outside any test.
func (r *registry) orUnnamed(t *test) *test {
	if t.live() {
		return t
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.unnamed == nil {
		r.unnamed = newTest("", nil, nil)
	}
	return r.unnamed
}

func (r *registry) release(t *test) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.running[t.name] == t {
		delete(r.running, t.name)
	}
	for _, id := range t.goroutines {
		var rest []*test
		for _, other := range r.bound[id] {
			if other != t {
				rest = append(rest, other)
			}
		}
		if r.bound[id] = rest; rest == nil {
			delete(r.bound, id)
		}
	}
}
