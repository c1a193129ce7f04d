package strategies

// The semantic and the text strategy both look at the wording, and share its weight where both can.

func compareSemantics(c *comparison) {
	old, now := c.old, c.now
	c.rate(ClueKind, kindLikeness(old, now), 0.6, "role")
	if old.name.empty() && (c.byText || old.text.empty()) {
		return
	}
	if now.wording.empty() && old.kind.holdsValue() && old.sharesIdentifier(now) {
		return // its label is no longer tied to it
	}
	likeness := max(old.wording.likeness(now.wording), old.wording.likeness(now.placeholder), old.placeholder.likeness(now.wording))
	if old.placeholder.says(now.placeholder) {
		likeness = max(likeness, 0.8)
	}
	c.addWording(likeness, c.byText && !old.text.empty() && old.kind != kindChoice, "name")
}

func compareText(c *comparison) {
	old, now := c.old, c.now
	if old.kind == kindChoice && !old.name.empty() {
		return // its options are content
	}
	if old.text.empty() {
		if old.wording.empty() && !old.valueOnly && !now.text.empty() && !old.kind.holdsValue() {
			c.add(ClueReworded, -0.5, 0, "text")
		}
		return
	}
	c.addWording(max(old.text.likeness(now.text), old.text.likeness(now.name)), c.byName && !old.name.empty(), "text")
}

func (c *comparison) addWording(likeness float64, halved bool, about string) {
	part := 1.0
	if halved {
		part = 0.5
	}
	c.add(ClueWording, part*likeness, likeness, about)
	if c.now.wording.empty() {
		part /= 2 // text that became an icon is less of a change than other text
	}
	c.evidence.Clues[ClueReworded] -= part * (1 - likeness) * c.stretch
}

func kindLikeness(old, now *profile) float64 {
	switch {
	case old.kind != now.kind && (old.kind.holdsValue() || now.kind.holdsValue()):
		return 0
	case old.kind != now.kind:
		return 0.3
	case old.kind.holdsValue() && old.Type != now.Type && old.Type != "" && now.Type != "":
		return 0.6
	case old.Tag != now.Tag:
		return 0.7
	case old.Role != now.Role || old.Group != now.Group:
		return 0.8
	}
	return 1
}
