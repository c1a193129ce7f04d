package heal

import (
	"errors"
	"fmt"
	"strconv"
	"sync"
	"testing"
)

// testName is the name of the test that a call on this goroutine would be tied to.
func testName() string { return (*pageShim)(nil).test().name }

func onGoroutine(f func() string) string {
	result := make(chan string)
	go func() { result <- f() }()
	return <-result
}

func TestCallsAreTiedToTheirTest(t *testing.T) {
	for i := range 8 {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			// The test's own goroutine has made no call yet.
			equal(t, "a goroutine's goroutine", onGoroutine(func() string { return onGoroutine(testName) }), t.Name())
			equal(t, "a goroutine", onGoroutine(testName), t.Name())
			equal(t, "the test", testName(), t.Name())
			equal(t, "a deep stack", atDepth(300, testName), t.Name())
			t.Run("below", func(t *testing.T) { equal(t, "a subtest", testName(), t.Name()) })
			t.Cleanup(func() { equal(t, "a cleanup", testName(), t.Name()) })
		})
	}
}

func atDepth(depth int, f func() string) string {
	if depth == 0 {
		return f()
	}
	return atDepth(depth-1, f)
}

func TestCoreSharedPageUnderParallelTests(t *testing.T) {
	page := open(t, "<p>shared</p>")
	calls := spyOn(page, nil)
	var owners sync.Map
	t.Run("group", func(t *testing.T) {
		for i := range 4 {
			t.Run(strconv.Itoa(i), func(t *testing.T) {
				t.Parallel()
				l := page.Locator("p").Nth(i)
				for range 5 {
					must(l.Count())
				}
				owners.Store(l.(*locatorShim).chain.String(), tests.current().state)
			})
		}
	})
	equal(t, "calls", len(calls.all()), 20)
	for _, c := range calls.all() {
		owner, _ := owners.Load(c.Chain.String())
		same(t, "the test of "+c.Chain.String(), c.Test, owner)
	}
}

func TestEndsAfterEveryCleanup(t *testing.T) {
	var tied *test
	t.Run("sub", func(t *testing.T) {
		t.Cleanup(func() { equal(t, "running in a cleanup older than the first call", tied.live(), true) })
		tied = tests.current()
	})
	equal(t, "running afterwards", tied.live(), false)
	tests.mu.Lock()
	defer tests.mu.Unlock()
	equal(t, "its record", tests.running[tied.name], nil)
	equal(t, "its goroutine's record", tests.bound[tied.goroutines[0]], nil)
}

func TestBegin(t *testing.T) {
	end := Begin("a scenario")
	Track(t)
	equal(t, "within", onGoroutine(testName), t.Name()+"/a scenario")
	tests.current().Error("the heal is void")
	equal(t, "the end's error", fmt.Sprint(end(nil)), "the heal is void")
	equal(t, "afterwards", testName(), t.Name())
	ok(t, Begin("a failing one")(errors.New("its own failure")))
}

func FuzzParseGoroutine(f *testing.F) {
	f.Add(uint64(7), uint64(1), uint32(0xc0003a40), "main.helper(0x1)")
	f.Fuzz(func(t *testing.T, id, parent uint64, address uint32, frame string) {
		parseGoroutine([]byte(frame))
		trace := fmt.Sprintf("goroutine %d [running]:\n%q\ntesting.tRunner(%#x, 0x5b2d28)\ncreated by testing.(*T).Run in goroutine %d\n", id, frame, address, parent)
		equal(t, "the goroutine", parseGoroutine([]byte(trace)), goroutine{id, parent, "testing.(*T).Run", uintptr(address)})
	})
}
