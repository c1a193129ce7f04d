package strategies

import (
	"slices"
	"strings"
)

func compareAttributes(c *comparison) {
	old, now := c.old, c.now
	compareIdentifiers(c)
	if a, b := old.address(), now.address(); a != "" && b != "" {
		likeness := 1.0
		if a != b {
			likeness = 0.7 * addressLikeness(a, b)
		}
		c.rate(ClueAddress, likeness, 0.35, "address")
	}
	if len(old.hints) > 0 && len(now.hints) > 0 {
		likeness := c.hintLikeness()
		c.add(ClueHints, likeness, likeness, "words in ids and classes")
	}
}

// addressLikeness compares the words of two addresses, but for those of a host that both have.
func addressLikeness(a, b string) float64 {
	hostOf := func(address string) string {
		if rest, ok := strings.CutPrefix(address, "//"); ok {
			host, _, _ := strings.Cut(rest, "/")
			return "//" + host
		}
		return ""
	}
	if host := hostOf(a); host == hostOf(b) {
		a, b = a[len(host):], b[len(host):]
	}
	return overlap(Tokens(a), Tokens(b))
}

// compareIdentifiers counts a kept identifier for much and a changed one for little:
// a changed one is the commonest reason for a search.
func compareIdentifiers(c *comparison) {
	old, now := c.old, c.now
	var compared bool
	for _, id := range []struct{ about, old, now string }{
		{"test id", old.testID, now.testID}, {"id", old.id, now.id}, {"name attribute", old.field, now.field},
	} {
		if id.old != "" && id.old == id.now {
			c.add(ClueIdentifier, 1, 1, id.about)
			return
		}
		compared = compared || id.old != "" && id.now != ""
	}
	if compared {
		c.add(ClueIdentifier, -0.1, 0, "id")
	}
}

// hintLikeness is the share of hints that both elements have, each counted by its rarity. A hint also
// counts when it turns up in the other's wording, as when a "search" class gives way to a "Search" label.
func (c *comparison) hintLikeness() float64 {
	var kept, all float64
	for _, pair := range [2][2]*profile{{c.old, c.now}, {c.now, c.old}} {
		for _, hint := range pair[0].hints {
			rarity := c.rarity(hint)
			all += rarity
			if slices.Contains(pair[1].hints, hint) || slices.Contains(pair[1].wording.words, hint) && !slices.Contains(pair[0].wording.words, hint) {
				kept += rarity
			}
		}
	}
	// The 1 keeps a few common hints from looking like a full match.
	return kept / (all + 1)
}
