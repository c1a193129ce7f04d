package engine

import (
	"slices"
	"sync"

	"github.com/healfix/healfix/internal/sidecar"
)

const maxRecent = 100

// Stats counts what the engine has done.
type Stats struct {
	Activations, Successes, Failures int
	// Rate is Successes over Activations.
	Rate float64
	// Recent holds the latest events, oldest first.
	Recent []sidecar.Event
}

type stats struct {
	mu sync.Mutex
	Stats
}

// Stats returns the counts since the start or the last reset.
func (e *Engine) Stats() Stats {
	e.stats.mu.Lock()
	defer e.stats.mu.Unlock()
	s := e.stats.Stats
	s.Recent, s.Activations = slices.Clone(s.Recent), s.Successes+s.Failures
	s.Rate = float64(s.Successes) / float64(max(s.Activations, 1))
	return s
}

// ResetStats sets the counts to zero.
func (e *Engine) ResetStats() {
	e.stats.mu.Lock()
	defer e.stats.mu.Unlock()
	e.stats.Stats = Stats{}
}

func (s *stats) count(event sidecar.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch event.Outcome {
	case sidecar.Healed, sidecar.Recovered:
		s.Successes++
	case sidecar.Review, sidecar.Refused:
		s.Failures++
	}
	s.Recent = append(s.Recent[max(0, len(s.Recent)+1-maxRecent):], event)
}
