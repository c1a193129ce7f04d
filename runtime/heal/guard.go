package heal

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/healfix/healfix/internal/locator"
)

type engineSend = func(locator.Chain, time.Duration) (any, error)

// guard runs healfix's part of a call so that a panic in it never costs the call: if nothing was sent, the original
// is; otherwise the last result stands. A panic of playwright-go's own reaches the caller, from whichever goroutine.
func guard(page *pageShim, heal func(engineSend) (any, error), send engineSend) (result any, err error) {
	var (
		mu       sync.Mutex
		last     *attempt
		panicked any
	)
	defer func() {
		fault := recover()
		mu.Lock()
		sent, playwrights := last, panicked
		mu.Unlock()
		if playwrights != nil {
			panic(playwrights)
		}
		if fault == nil {
			return
		}
		reportFault(page.lastTest.Load(), fault)
		if sent == nil {
			result, err = send(nil, 0)
			return
		}
		<-sent.done
		result, err = sent.result, sent.err
	}()
	return heal(func(chain locator.Chain, limit time.Duration) (result any, err error) {
		this := &attempt{done: make(chan struct{})}
		mu.Lock()
		last = this
		mu.Unlock()
		defer func() {
			if value := recover(); value != nil {
				mu.Lock()
				panicked, err = value, errors.New("playwright-go panicked")
				mu.Unlock()
			}
			this.result, this.err = result, err
			close(this.done)
		}()
		return send(chain, limit)
	})
}

type attempt struct {
	done   chan struct{}
	result any
	err    error
}

// reportFault tells of a fault inside healfix in the test's log, or on stderr if there is no test.
func reportFault(t *test, fault any) {
	t.Log(fmt.Sprintf("healfix: internal fault, carrying on without healing: %v", fault))
}

// contain, when deferred, reports a panic in healfix's bookkeeping and ends it.
func contain() {
	if fault := recover(); fault != nil {
		reportFault(nil, fault)
	}
}
