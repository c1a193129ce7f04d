package heal

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/runtime/engine"
)

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMemoryStaysFlat(t *testing.T) {
	page := open(t, "<input>")
	act := func(times int) {
		for range times / 2 {
			ok(t, page.Locator("input").DispatchEvent("click", nil))
			onGoroutine(func() string { return must(page.InputValue("input")) })
		}
	}
	act(500)
	before := liveHeap()
	act(10000)
	// Keeping anything of each call would take more than this.
	if grown := liveHeap() - before; grown > 10000*32 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}

func TestClosedPageIsFreed(t *testing.T) {
	var gone weak.Pointer[pageShim]
	t.Run("use", func(t *testing.T) {
		page := open(t, "<p>text</p>")
		page.OnConsole(func(playwright.ConsoleMessage) {})
		must(page.Locator("p").TextContent())
		gone = weak.Make(page.(*pageShim))
	})
	for deadline := time.Now().Add(20 * time.Second); gone.Value() != nil; time.Sleep(20 * time.Millisecond) {
		if runtime.GC(); time.Now().After(deadline) {
			t.Fatal("the page's shim is still held")
		}
	}
}

// BenchmarkShim times what the shim adds to building a locator and making a call, with no engine and no request.
func BenchmarkShim(b *testing.B) {
	page := open(b, "")
	page.(*pageShim).do = func(engine.Call) (any, error) { return nil, nil }
	Track(b)
	b.ReportAllocs()
	for b.Loop() {
		_ = page.Locator("#order").Click(playwright.LocatorClickOptions{Timeout: new(1000.0)})
	}
}
