package heal

import (
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/engine"
)

type (
	// Statistics counts the calls that needed help, and holds the latest events.
	Statistics = engine.Stats
	// An Event is one heal, refusal or observation.
	Event = sidecar.Event
)

// Stats returns the process's statistics since its start or the last [ResetStats].
func Stats() Statistics {
	e, err := theEngine()
	if err != nil {
		return Statistics{} // with bad settings, nothing has run
	}
	return e.Stats()
}

// ResetStats sets the statistics to zero.
func ResetStats() {
	if e, err := theEngine(); err == nil {
		e.ResetStats()
	}
}
