package heal

import (
	"reflect"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/healfix/healfix/internal/locator"
)

// An origin is where a call came from. Equal call stacks share one, so it is never written to.
type origin struct {
	stack locator.Stack
	// inHandler is set on the goroutine that reads playwright-go's replies and runs its event handlers.
	inHandler bool
}

// origins is keyed by the bytes of a stack's program counters.
var origins = struct {
	sync.RWMutex
	known map[string]*origin
}{known: map[string]*origin{}}

const (
	// maxOrigins bounds the cache, which recursive code could fill without end.
	maxOrigins = 1 << 14
	// maxSites is far more helpers than a selector is passed through.
	maxSites = 32
)

// runtimePrefix begins the name of every function of healfix's runtime, under whatever path it was copied to.
var runtimePrefix = strings.TrimSuffix(reflect.TypeFor[origin]().PkgPath(), "heal")

func callers() *origin {
	pcs := programCounters(make([]uintptr, 64))
	key := unsafe.Slice((*byte)(unsafe.Pointer(&pcs[0])), len(pcs)*int(unsafe.Sizeof(pcs[0])))
	origins.RLock()
	found := origins.known[string(key)]
	origins.RUnlock()
	if found != nil {
		return found
	}
	found = readOrigin(pcs)
	origins.Lock()
	defer origins.Unlock()
	if len(origins.known) >= maxOrigins {
		clear(origins.known)
	}
	origins.known[string(key)] = found
	return found
}

// programCounters returns the whole stack, in the buffer if it fits.
func programCounters(buffer []uintptr) []uintptr {
	for {
		if n := runtime.Callers(2, buffer); n < len(buffer) {
			return buffer[:n]
		}
		buffer = make([]uintptr, 4*len(buffer))
	}
}

func readOrigin(pcs []uintptr) *origin {
	found := &origin{}
	for _, frame := range frames(pcs) {
		if frame.Function == playwrightPath+".(*connection).Dispatch" {
			found.inHandler = true
		}
		if len(found.stack) == maxSites || strings.HasPrefix(frame.Function, playwrightPath+".") ||
			strings.HasPrefix(frame.Function, runtimePrefix) && !strings.HasSuffix(frame.File, "_test.go") {
			continue
		}
		if file, ok := userSources().relative(frame.File); ok {
			found.stack = append(found.stack, locator.Site{File: file, Line: frame.Line, Func: frame.Function})
		}
	}
	// Sharers that append to the stack must each get a copy.
	found.stack = found.stack[:len(found.stack):len(found.stack)]
	return found
}

func frames(pcs []uintptr) []runtime.Frame {
	var all []runtime.Frame
	for iterator, more := runtime.CallersFrames(append([]uintptr(nil), pcs...)), true; more; {
		var frame runtime.Frame
		frame, more = iterator.Next()
		all = append(all, frame)
	}
	return all
}
