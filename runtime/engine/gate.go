package engine

import (
	"math"
	"time"

	"github.com/healfix/healfix/runtime/probe"
)

const gatePassed = "passed"

// sampleGap is about one frame, in which a moving element moves.
const sampleGap = 16 * time.Millisecond

// passGate waits until the best option is fit for the call in so many samples running. It eases with each round.
func (a *attempt) passGate(f *finding, samples int) bool {
	best := f.best()
	if best.concealed {
		// A modal layer hides the page from role locators, which are not at fault for that.
		a.gate = "it is hidden from assistive technology"
		a.clearCover(best.chains[0])
		return false
	}
	if !a.config.takes("gate") {
		return true
	}
	if !a.kind.pointer {
		samples = 1
	}
	began := time.Now()
	defer func() { a.step("gate", a.gate, began, nil) }()
	limit := a.config.GateLimit + time.Duration(a.round)*time.Second
	var first probe.State
	for run := 0; ; {
		state, err := a.probe.State(best.chains[0])
		if err != nil || state.Doc != f.doc || !a.kind.list && (state.Count != 1 || state.Ref != best.Element.Ref) {
			a.gate = "it is no longer the one match"
			return false
		}
		if run == 0 {
			first = state
		}
		switch run++; {
		case a.kind.visible && !state.Visible:
			a.gate, run = "it is hidden", 0
		case a.kind.enabled && !state.Enabled:
			a.gate, run = "it is disabled", 0
		case math.Hypot(state.X-first.X, state.Y-first.Y) > 2+0.5*float64(a.round):
			a.gate, run = "it is moving", 0
		case run >= samples:
			a.gate = gatePassed
			return true
		}
		gap := sampleGap
		if run == 0 {
			gap = tick
		}
		if run == 0 && (!a.kind.waits || time.Since(began) > limit) || !a.pause(gap) {
			return false
		}
	}
}
