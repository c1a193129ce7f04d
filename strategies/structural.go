package strategies

import (
	"slices"
	"strings"
)

func compareStructure(c *comparison) {
	old, now := c.old, c.now
	if old.Path != "" && now.Path != "" {
		c.rate(CluePath, pathLikeness(old.steps, now.steps), 0.3, "path")
	}
	if len(old.near) > 0 && len(now.near) > 0 {
		c.rate(ClueNeighbours, overlap(old.near, now.near), 0.2, "neighbours")
	}
	if old.Record != "" && now.Record != "" {
		c.rate(ClueHolder, overlap(cells(old.Record), cells(now.Record)), 0.3, "record")
	}
	if !old.heading.empty() && !now.heading.empty() {
		c.rate(ClueHolder, old.heading.likeness(now.heading), 0.4, "heading")
	}
	if len(old.Within) > 0 && len(now.Within) > 0 {
		c.rate(ClueHolder, overlap(old.Within, now.Within), 0.5, "container")
	}
}

// pathLikeness compares the ancestors with and without their places among siblings.
func pathLikeness(old, now []string) float64 {
	// Every path begins with html and body.
	for range 2 {
		if len(old) > 1 && len(now) > 1 && old[0] == now[0] {
			old, now = old[1:], now[1:]
		}
	}
	// What is far above an element says little, and comparing it takes long.
	const most = 24
	old, now = old[max(0, len(old)-most):], now[max(0, len(now)-most):]
	return (editLikeness(old, now) + editLikeness(tagsOf(old), tagsOf(now))) / 2
}

func tagsOf(steps []string) []string {
	tags := slices.Clone(steps)
	for i, step := range tags {
		if bracket := strings.LastIndexByte(step, '['); bracket >= 0 {
			tags[i] = step[:bracket]
		}
	}
	return tags
}
