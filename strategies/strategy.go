package strategies

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A builtIn strategy reports several clues, where a custom one reports a single likeness.
type builtIn struct {
	name    string
	compare func(c *comparison)
}

var builtIns = []Strategy{
	&builtIn{"semantic", compareSemantics},
	&builtIn{"text", compareText},
	&builtIn{"attribute", compareAttributes},
	&builtIn{"structural", compareStructure},
	&builtIn{"visual", compareVisuals},
}

// Named returns the built-in strategies with these names, or all of them for no names.
func Named(names []string) ([]Strategy, error) {
	var chosen []Strategy
	var known []string
	for _, strategy := range builtIns {
		known = append(known, strategy.Name())
		if len(names) == 0 || slices.Contains(names, strategy.Name()) {
			chosen = append(chosen, strategy)
		}
	}
	if unknown := without(names, known); len(unknown) > 0 {
		return nil, fmt.Errorf("unknown strategy %q; the strategies are %s", unknown[0], strings.Join(known, ", "))
	}
	return chosen, nil
}

func (b *builtIn) Name() string { return b.name }

// Compare rates two elements apart from their pages, so that every word counts as rare.
func (b *builtIn) Compare(recorded, candidate *Element) (likeness float64, reason string, ok bool) {
	words := lexicon{}
	s := newScale(Query{Strategies: []Strategy{b}}, nil)
	shares := s.explain(words.profile(recorded, false), words.profile(candidate, false))
	if len(shares) == 0 {
		return 0, "", false
	}
	return float64(shares[0].Score) / 100, shares[0].Reason, true
}

// customWeight is the log-odds of a custom strategy's full agreement, about that of a kept id.
const customWeight = 4

// A scale weighs pairs of elements.
type scale struct {
	strategies []Strategy
	weights    Weights
	// stretch makes up for the built-in strategies that are switched off.
	stretch float64
	// rarity rates a hint from 0, on many of the page's elements, to 1.
	rarity func(hint string) float64
	// byName and byText tell which of the two strategies that share the wording are on.
	byName, byText bool
	byStructure    bool
}

func newScale(q Query, rarity func(string) float64) *scale {
	s := &scale{strategies: q.Strategies, weights: DefaultWeights(), stretch: 1, rarity: rarity}
	if s.strategies == nil {
		s.strategies = builtIns
	}
	if q.Weights != nil {
		s.weights = *q.Weights
	}
	if rarity == nil {
		s.rarity = func(string) float64 { return 1 }
	}
	s.byName, s.byText = slices.Contains(s.strategies, builtIns[0]), slices.Contains(s.strategies, builtIns[1])
	s.byStructure = slices.Contains(s.strategies, builtIns[3])
	if len(s.strategies) < len(builtIns) {
		s.stretch = math.Sqrt(float64(len(builtIns)) / float64(max(len(s.strategies), 1)))
	}
	return s
}

// A comparison collects the clues of one pair.
type comparison struct {
	*scale
	old, now *profile
	evidence Evidence

	// The rest serves the explanation of the current strategy.
	explaining   bool
	mass, agreed float64
	reasons      []string
}

// add notes a clue's value, and for the explanation how alike the elements are in what it is about.
func (c *comparison) add(clue Clue, value, likeness float64, about string) {
	c.evidence.Clues[clue] += value * c.stretch
	if !c.explaining {
		return
	}
	c.mass += c.weights[clue]
	c.agreed += c.weights[clue] * likeness
	switch {
	case likeness >= 0.95:
		c.reasons = append(c.reasons, "same "+about)
	case likeness >= 0.4:
		c.reasons = append(c.reasons, "similar "+about)
	default:
		c.reasons = append(c.reasons, "other "+about)
	}
}

// rate notes a clue that counts for a likeness above neutral, and against one below.
func (c *comparison) rate(clue Clue, likeness, neutral float64, about string) {
	c.add(clue, likeness-neutral, likeness, about)
}

func (c *comparison) run(strategy Strategy) {
	if b, ok := strategy.(*builtIn); ok {
		b.compare(c)
		return
	}
	if likeness, reason, ok := askCustom(strategy, c.old.Element, c.now.Element); ok {
		c.evidence.Custom += customWeight * (2*likeness - 1) * c.stretch
		c.mass, c.agreed, c.reasons = customWeight, customWeight*likeness, []string{reason}
	}
}

// askCustom keeps a custom strategy's answer within its range.
func askCustom(strategy Strategy, old, now *Element) (likeness float64, reason string, ok bool) {
	likeness, reason, ok = strategy.Compare(old, now)
	return min(max(likeness, 0), 1), reason, ok && !math.IsNaN(likeness)
}

func (s *scale) weigh(old, now *profile) Evidence {
	c := comparison{scale: s, old: old, now: now}
	c.evidence.Clues[ClueBias] = -1
	for _, strategy := range s.strategies {
		c.run(strategy)
	}
	return c.evidence
}

// explain gives the share of each strategy that had something to go by.
func (s *scale) explain(old, now *profile) []Share {
	var shares []Share
	var total float64
	for _, strategy := range s.strategies {
		c := comparison{scale: s, old: old, now: now, explaining: true}
		if c.run(strategy); c.mass > 0 {
			shares = append(shares, Share{strategy.Name(), int(math.Round(100 * c.agreed / c.mass)), c.mass, strings.Join(c.reasons, ", ")})
			total += c.mass
		}
	}
	for i := range shares {
		shares[i].Weight /= total
	}
	return shares
}
