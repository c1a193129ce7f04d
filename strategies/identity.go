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
	e.Clues[CluePath], e.Clues[CluePosition], e.Clues[ClueLooks], e.Clues[ClueCompany], e.Clues[ClueSole], e.Offset = 0, 0, 0, 0, 0, 0
	return e.LogOdds(&s.weights)
}

// discountClaims matches the recorded look-alikes to the page as well. Each needs an element of its own, so
// a contender loses the odds that a look-alike would lose by giving it up.
func (s *search) discountClaims(field []*contender) {
	for _, alike := range s.companions {
		homes := slices.Clone(alike.homes)
		for _, c := range field {
			if !slices.Contains(homes, c.index) {
				homes = append(homes, c.index)
			}
		}
		claims := make(map[int]Evidence, len(homes))
		for _, home := range homes {
			claims[home] = s.weigh(alike.profile, s.profile(home))
		}
		for _, c := range field {
			ours, theirs := c.leaning(s.old, alike.profile)
			if ours && !theirs {
				continue
			}
			// Being gone has log-odds 0, and is always open to the look-alike.
			elsewhere, housed := 0.0, false
			claim := claims[c.index]
			for _, home := range homes {
				if !s.nested(home, c.index) {
					elsewhere = max(elsewhere, claims[home].LogOdds(&s.weights))
					housed = housed || s.identity(claims[home]) > s.identity(claim)-tie
				}
			}
			lead := s.identity(s.weigh(s.old, c.profile)) - s.identity(claim)
			open := !housed && claim.LogOdds(&s.weights) >= 0
			c.evidence.Offset -= math.Log1p(math.Exp(claim.LogOdds(&s.weights) - elsewhere))
			switch {
			case theirs && !ours, open && lead < -tie:
				c.verdict = verdict{DoubtOther, limitOther, fmt.Sprintf("%s stood beside the recorded element, and is another one", alike)}
			case open && (lead < tie || theirs) && c.verdict.doubt == DoubtNone:
				c.verdict = verdict{DoubtAmbiguous, limitAmbiguous, fmt.Sprintf("the candidate could as well be %s, which stood beside the recorded element", alike)}
			}
		}
	}
}

// leaning looks at the facts that tell a from b, and reports whether p has any of a's and any of b's.
func (p *profile) leaning(a, b *profile) (toA, toB bool) {
	note := func(own, a, b string) {
		if own != "" && a != b {
			toA, toB = toA || own == a, toB || own == b
		}
	}
	note(p.wording.key, a.wording.key, b.wording.key)
	note(p.address(), a.address(), b.address())
	note(p.Icon, a.Icon, b.Icon)
	for _, names := range [][3]string{{p.id, a.id, b.id}, {p.testID, a.testID, b.testID}, {p.field, a.field, b.field}} {
		// The number in a row's id may be its place in the list.
		if !renumbered(names[1], names[2]) || a.Record == b.Record && a.wording.key == b.wording.key && a.heading.key == b.heading.key {
			note(names[0], names[1], names[2])
		}
	}
	if a.wording.key != b.wording.key {
		return toA, toB
	}
	note(p.heading.key, a.heading.key, b.heading.key)
	// The first cell that differs names a record; the later ones say how it stands.
	belongs := func(own, other *profile) bool {
		telling := without(own.context(), other.context())
		return len(telling) > 0 && slices.Contains(p.context(), telling[0])
	}
	return toA || belongs(a, b), toB || belongs(b, a)
}

// context lists the texts that say what the element is about. A label or a heading says that itself.
func (p *profile) context() []string {
	if p.Caption == "" || p.kind == kindLabel || p.kind == kindHeading {
		return cells(p.Record)
	}
	return append(cells(p.Record), p.Caption)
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
	return s.keptOwnName(c) || s.kept(c, func(p *profile) string { return p.field }) || s.inSameControl(c)
}

// inSameControl reports whether the contender is the caption of a button or link that kept its id or test id.
func (s *search) inSameControl(c *contender) bool {
	return len(s.old.Within) > 0 && s.around(s.parents[c.index], 1, func(e *Element) bool {
		return kindOf(e) == kindButton && e.Text == c.Text && (s.old.Within[0] == "#"+stable(e.ID) || s.old.Within[0] == "#"+stable(e.TestID))
	})
}

// keptOwnName is vouched without the name attribute, which forms for other purposes share.
func (s *search) keptOwnName(c *contender) bool {
	return s.kept(c, func(p *profile) string { return p.id }) || s.kept(c, func(p *profile) string { return p.testID }) ||
		s.kept(c, func(p *profile) string { return p.address() })
}

func (s *search) kept(c *contender, of func(*profile) string) bool {
	value := of(s.old)
	return value != "" && value == of(c.profile) &&
		!slices.ContainsFunc(s.companions, func(alike companion) bool { return of(alike.profile) == value && !alike.wording.says(s.old.wording) })
}

// clearLead is the lead in log-odds that decides between two candidates with the same wording.
const clearLead = 2.5

// ambiguity says when a contender's nearest rival is as good.
func (s *search) ambiguity(c, rival *contender) verdict {
	alone := 1 / (1 + math.Exp(-s.odds(c)))
	lead := s.odds(c) - s.odds(rival)
	if c.parallels(rival.Element) {
		// Between two of one list, place does not decide.
		lead = s.identity(c.evidence) - s.identity(rival.evidence)
		if slices.Equal(c.hints, rival.hints) && !s.hadEqual() {
			lead = c.evidence.Custom - rival.evidence.Custom // one is a new copy of the other, and either may have kept the neighbours
		}
	}
	ours, theirs := s.old.leaning(c.profile, rival.profile)
	twins := s.odds(rival) > 0 && rival.wording.key == c.wording.key && (!ours || theirs) && lead < clearLead
	if twins || 100*alone >= sure && 100*c.chance < sure {
		return verdict{DoubtAmbiguous, limitAmbiguous, fmt.Sprintf("%s fits about as well", rival.profile)}
	}
	return verdict{}
}

// hadEqual reports whether only its neighbours told the recorded element from a look-alike.
func (s *search) hadEqual() bool {
	return slices.ContainsFunc(s.companions, func(alike companion) bool {
		differs, _ := s.old.leaning(s.old, alike.profile)
		return !differs && alike.wording.key == s.old.wording.key
	})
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
