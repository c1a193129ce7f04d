package main

import (
	"math"
	"slices"

	"github.com/healfix/healfix/strategies"
)

// start is what each clue seemed worth on everyday changes, of which the data set has few.
// The fit stays near it wherever the data says little.
var start = strategies.Weights{
	strategies.ClueBias: 3.5, strategies.ClueWording: 4, strategies.ClueReworded: 2, strategies.ClueSole: 2.5,
	strategies.ClueIdentifier: 4, strategies.ClueAddress: 2, strategies.ClueHints: 2, strategies.ClueKind: 1.5,
	strategies.CluePath: 2, strategies.ClueNeighbours: 2, strategies.ClueHolder: 1.5,
	strategies.ClueSlot: 3, strategies.ClueCompany: 2, strategies.ClueStrayed: 2,
	strategies.CluePosition: 2.5, strategies.ClueLooks: 1,
}

// A sample is a trial's best candidates, and which of them are right. With none, the element is gone.
type sample struct {
	site       string
	candidates []strategies.Evidence
	right      []bool
	weight     float64
}

// goneWeight sets what a score assumes: that the element is gone in one search of ten. In the data it is in half.
const goneWeight = 1.0 / 9

// samplesOf searches with the starting weights, so that no site has a say in another's samples.
func samplesOf(trials []trial) []sample {
	var samples []sample
	for _, t := range trials {
		s := sample{site: t.Site, weight: 1}
		gone := t.removed || len(t.Accept) == 0
		if gone {
			s.weight = goneWeight
		}
		for _, c := range t.match(&start) {
			// Rules, not weights, dispose of another element.
			if c.Doubt != strategies.DoubtOther {
				s.candidates = append(s.candidates, c.Evidence)
				s.right = append(s.right, !t.removed && slices.Contains(t.Accept, c.Element.Path))
			}
		}
		if gone || slices.Contains(s.right, true) {
			samples = append(samples, s)
		}
	}
	return samples
}

const (
	// stiffness is the precision of the normal prior around the starting weights.
	stiffness = 4
	steps     = 1500
	stepSize  = 0.01
)

// fit maximises the likelihood of the right choices, one candidate or none, on all sites but one.
// The problem is nearly convex and the steps are fixed, so the result is the same on every run.
func fit(samples []sample, leftOut string) strategies.Weights {
	weights := start
	for range steps {
		var slope strategies.Weights
		for _, s := range samples {
			if s.site != leftOut {
				s.addSlope(&weights, &slope)
			}
		}
		for clue := range weights {
			// The data has few forms and tables, and must not silence the clues that these depend on.
			weights[clue] = max(start[clue]/2, weights[clue]+stepSize*(slope[clue]-stiffness*(weights[clue]-start[clue])))
		}
	}
	return weights
}

// addSlope adds the gradient of the sample's log-likelihood.
func (s sample) addSlope(weights, slope *strategies.Weights) {
	all, right := 1.0, 0.0
	odds := make([]float64, len(s.candidates))
	for i, c := range s.candidates {
		odds[i] = math.Exp(c.LogOdds(weights))
		all += odds[i]
		if s.right[i] {
			right += odds[i]
		}
	}
	for i, c := range s.candidates {
		surprise := -odds[i] / all
		if s.right[i] {
			surprise += odds[i] / right
		}
		for clue, value := range c.Clues {
			slope[clue] += s.weight * surprise * value
		}
	}
}
