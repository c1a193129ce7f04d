package heal

import (
	"maps"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// requests follows the requests that can change a page's content. It listens from the start: by the time a locator
// fails, the request that will bring its element may already be under way.
type requests struct {
	mu         sync.Mutex
	pending    map[playwright.Request]flight
	begun      int
	lastChange time.Time
}

type flight struct {
	frame playwright.Frame
	order int
}

func (r *requests) watch(l *listeners, page playwright.Page) {
	r.pending = map[playwright.Request]flight{}
	l.own(page, "request", r.begin)
	l.own(page, "requestfailed", func(request playwright.Request) { r.end(request, false) })
	l.own(page, "requestfinished", func(request playwright.Request) { r.end(request, request.IsNavigationRequest()) })
	l.own(page, "framedetached", func(frame playwright.Frame) {
		r.drop(func(_ playwright.Request, f flight) bool { return f.frame == frame })
	})
}

func (r *requests) begin(request playwright.Request) {
	switch request.ResourceType() {
	case "document", "script", "fetch", "xhr":
		r.mu.Lock()
		defer r.mu.Unlock()
		r.begun++
		r.pending[request] = flight{request.Frame(), r.begun}
		r.lastChange = time.Now()
	}
}

// end also ends the requests of the document that a navigation replaced, for which the browser may send no event.
func (r *requests) end(request playwright.Request, navigated bool) {
	r.mu.Lock()
	ended, ok := r.pending[request]
	r.mu.Unlock()
	if ok {
		r.drop(func(other playwright.Request, f flight) bool {
			return other == request || navigated && f.frame == ended.frame && f.order < ended.order
		})
	}
}

func (r *requests) drop(over func(playwright.Request, flight) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := len(r.pending)
	if maps.DeleteFunc(r.pending, over); len(r.pending) < before {
		r.lastChange = time.Now()
	}
}

func (r *requests) count() (pending int, lastChange time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.pending), r.lastChange
}
