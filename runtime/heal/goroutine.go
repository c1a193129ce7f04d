package heal

import (
	"bytes"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"unsafe"
)

// A goroutine is what a traceback tells of one.
type goroutine struct {
	id, parent uint64
	// creator is the function that started it.
	creator string
	// runs is the address of the testing.T that it runs, or 0.
	runs uintptr
}

func thisGoroutine() goroutine { return parseGoroutine(traceback(false)) }

func traceback(all bool) []byte {
	size := 8 << 10
	if all {
		size = 256 << 10
	}
	for ; ; size *= 4 {
		buffer := make([]byte, size)
		if n := runtime.Stack(buffer, all); n < size {
			return buffer[:n]
		}
	}
}

// parseGoroutine reads these lines of a traceback:
//
//	goroutine 7 [running]:
//	testing.tRunner(0xc000003a40, 0x5b2d28)
//	created by testing.(*T).Run in goroutine 1
//
// An argument that may be stale is marked with a question mark, and then does not parse.
func parseGoroutine(trace []byte) (g goroutine) {
	trace, _, _ = bytes.Cut(trace, []byte("\n[originating from goroutine")) // GODEBUG=tracebackancestors
	g.id, _ = strconv.ParseUint(between(trace, "goroutine ", " "), 10, 64)
	if address, err := strconv.ParseUint(between(trace, "\ntesting.tRunner(0x", ","), 16, strconv.IntSize); err == nil {
		g.runs = uintptr(address)
	}
	creator, parent, _ := strings.Cut(between(trace, "\ncreated by ", "\n"), " in goroutine ")
	g.creator = creator
	g.parent, _ = strconv.ParseUint(parent, 10, 64)
	return g
}

func between(text []byte, before, after string) string {
	_, rest, _ := bytes.Cut(text, []byte(before))
	found, _, _ := bytes.Cut(rest, []byte(after))
	return string(found)
}

// test returns the test that the goroutine runs, or nil. The goroutine must be the caller's, which keeps
// the test alive, or come from withGoroutines.
func (g goroutine) test() *testing.T {
	t := *(**testing.T)(unsafe.Pointer(&g.runs))
	if t == nil || t.Name() == "" { // the nameless one is the parent of all tests
		return nil
	}
	return t
}

// callsBack reports whether playwright-go started the goroutine. Its ancestor is then whichever test
// happened to start Playwright, and says nothing of the test that it works for.
func (g goroutine) callsBack() bool { return strings.HasPrefix(g.creator, playwrightPath+".") }

// withGoroutines calls use with all goroutines. The garbage collector waits meanwhile, because a test
// may end after the traceback was taken, and its address must stay good. It stops the world, so it is for rare use.
func withGoroutines(use func(byID map[uint64]goroutine)) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	byID := map[uint64]goroutine{}
	for _, trace := range bytes.Split(traceback(true), []byte("\n\n")) {
		g := parseGoroutine(trace)
		byID[g.id] = g
	}
	use(byID)
}
