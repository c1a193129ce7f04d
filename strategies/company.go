package strategies

import (
	"math"
	"slices"
)

// A companion is a recorded look-alike, with the elements that it may have become.
type companion struct {
	*profile
	homes []int
	// settled is the home that it plainly has, or -1.
	settled int
}

const (
	mostHomes = 8
	// settledOdds is the log-odds from which a look-alike counts as found.
	settledOdds = 1
)

func (s *search) findCompanion(alike *profile) companion {
	c := companion{alike, s.shortlist(alike, nil, mostHomes, func(*Element) bool { return true }), -1}
	best := float64(settledOdds)
	for _, home := range c.homes {
		p := s.profile(home)
		named := alike.wording.says(p.wording) || alike.sharesIdentifier(p) || alike.Href != "" && alike.address() == p.address()
		if odds := s.weigh(alike, p).LogOdds(&s.weights); named && odds > best {
			best, c.settled = odds, home
		}
	}
	return c
}

// company rates, from -1 to 1, whether an element stands to the look-alikes that were found again as the
// recorded one did, on the screen and in the tree. It follows a group that moved, and exposes a copy elsewhere.
func (s *search) company(c *contender) (rating float64, witnesses int) {
	var likenesses []float64
	for _, alike := range s.companions {
		if alike.settled < 0 || s.nested(alike.settled, c.index) {
			continue
		}
		home := s.profile(alike.settled)
		oldUp, oldDown := detourBetween(s.old.steps, alike.steps)
		up, down := detourBetween(c.steps, home.steps)
		likeness := 1 / (1 + (math.Abs(up-oldUp)+math.Abs(down-oldDown))/(2+(oldUp+oldDown)/2))
		if !s.old.Box.empty() && !alike.Box.empty() && !c.Box.empty() && !home.Box.empty() {
			was := Box{s.old.Box.X - alike.Box.X, s.old.Box.Y - alike.Box.Y, s.old.Box.W, s.old.Box.H}
			is := Box{c.Box.X - home.Box.X, c.Box.Y - home.Box.Y, c.Box.W, c.Box.H}
			likeness = (likeness + positionLikeness(was, is)) / 2
		}
		likenesses = append(likenesses, likeness)
	}
	if len(likenesses) == 0 {
		return 0, 0
	}
	// Some look-alikes go their own way, so the better ones speak.
	slices.Sort(likenesses)
	return 2*likenesses[len(likenesses)*2/3] - 1, len(likenesses)
}

// otherCompany objects to an element far from the look-alikes that stayed together, if the recorded one
// may have had a copy, as a link has in a menu and in a footer. Only a few copies are recorded.
func (s *search) otherCompany(c *contender) verdict {
	const apart = -0.25
	if !s.want.Sole && c.witnesses >= 2 && c.evidence.Clues[ClueCompany] < apart && (s.old.Record == "" || s.old.Record != c.Record) {
		return verdict{DoubtAmbiguous, limitAmbiguous, "it is far from what stood around the recorded element, and may be a copy"}
	}
	return verdict{}
}

// detourBetween counts the steps from one element up to the ancestor that it shares with another, and down again.
func detourBetween(from, to []string) (up, down float64) {
	common := 0
	for common < min(len(from), len(to)) && from[common] == to[common] {
		common++
	}
	return float64(len(from) - common), float64(len(to) - common)
}
