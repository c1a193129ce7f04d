package strategies

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// tie is the difference in log-odds within which two identities count as equal.
const tie = 0.3

// identity is the log-odds from what an element is, leaving out where it is: a neighbour
// takes over the path and the position of an element that is removed.
func (s *search) identity(e Evidence) float64 {
	e.Clues[CluePath], e.Clues[CluePosition], e.Clues[ClueLooks], e.Clues[ClueSole], e.Offset = 0, 0, 0, 0, 0
	return e.LogOdds(&s.weights)
}

// discountClaims matches the recorded look-alikes to the page as well. Each needs an element of its own, so
// a contender loses the odds that a look-alike would lose by giving it up.
func (s *search) discountClaims(field []*contender) {
	own := make([]Evidence, len(field))
	for i, c := range field {
		own[i] = c.evidence
	}
	for _, alike := range s.lookAlikes {
		homes := s.shortlist(alike, nil, 8, func(*Element) bool { return true })
		for _, c := range field {
			if !slices.Contains(homes, c.index) {
				homes = append(homes, c.index)
			}
		}
		claims := make(map[int]Evidence, len(homes))
		for _, home := range homes {
			claims[home] = s.weigh(alike, s.profile(home))
		}
		for i, c := range field {
			// Being gone has log-odds 0, and is always open to the look-alike.
			elsewhere, housed := 0.0, false
			claim := claims[c.index]
			for _, home := range homes {
				if !s.nested(home, c.index) {
					elsewhere = max(elsewhere, claims[home].LogOdds(&s.weights))
					housed = housed || s.identity(claims[home]) > s.identity(claim)-tie
				}
			}
			c.evidence.Offset -= math.Log1p(math.Exp(claim.LogOdds(&s.weights) - elsewhere))
			switch lead := s.identity(own[i]) - s.identity(claim); {
			case housed || claim.LogOdds(&s.weights) < 0:
			case lead < -tie:
				c.verdict = verdict{DoubtOther, limitOther, fmt.Sprintf("it is %s, which stood beside the recorded element", alike)}
			case lead < tie && c.verdict.doubt == DoubtNone:
				c.verdict = verdict{DoubtAmbiguous, limitAmbiguous, fmt.Sprintf("it could as well be %s, which stood beside the recorded element", alike)}
			}
		}
	}
}

// knownAsOther finds the contender among the elements that the test knows to be different ones.
func (s *search) knownAsOther(c *contender) verdict {
	for _, other := range s.others {
		known := other.Ref != 0 && other.Ref == c.Ref
		if !known && (other.kind == c.kind && other.wording.says(c.wording) || other.sharesIdentifier(c.profile)) {
			theirs := s.weigh(other, c.profile)
			known = theirs.LogOdds(&s.weights) > 0 && s.identity(theirs) > s.identity(c.evidence)+tie
		}
		if known {
			return verdict{DoubtOther, limitOther, fmt.Sprintf("the test knows it as another element, %s", other)}
		}
	}
	return verdict{}
}

func (p *profile) sharesIdentifier(q *profile) bool {
	return p.id != "" && p.id == q.id || p.testID != "" && p.testID == q.testID || p.field != "" && p.field == q.field
}

// vouched reports whether the contender kept an id, test id, name or address that was the recorded element's alone.
func (s *search) vouched(c *contender) bool {
	for _, of := range []func(*profile) string{
		func(p *profile) string { return p.id },
		func(p *profile) string { return p.testID },
		func(p *profile) string { return p.field },
		func(p *profile) string { return p.address() },
	} {
		value := of(s.old)
		common := slices.ContainsFunc(s.lookAlikes, func(alike *profile) bool { return of(alike) == value && !alike.wording.says(s.old.wording) })
		if value != "" && value == of(c.profile) && !common {
			return true
		}
	}
	return false
}

// ambiguity says when a contender's nearest rival is as good.
func (s *search) ambiguity(c, rival *contender) verdict {
	alone := 1 / (1 + math.Exp(-s.odds(c)))
	// Place alone does not decide between two that are otherwise the same.
	twins := s.odds(rival) > 0 && s.identity(rival.evidence) > s.identity(c.evidence)-tie && rival.wording.key == c.wording.key
	if twins || 100*alone >= sure && 100*c.chance < sure {
		return verdict{DoubtAmbiguous, limitAmbiguous, fmt.Sprintf("%s fits about as well", rival.profile)}
	}
	return verdict{}
}

// String names the element in a reason.
func (p *profile) String() string {
	var b strings.Builder
	b.WriteString(p.Tag)
	if p.id != "" {
		b.WriteString("#" + p.id)
	}
	if !p.wording.empty() {
		fmt.Fprintf(&b, " %q", p.wording.text)
	}
	if p.Record != "" && p.Record != p.wording.text {
		fmt.Fprintf(&b, " of %q", p.Record)
	}
	return b.String()
}
