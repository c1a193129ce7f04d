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
	if old.Near != "" && (old.Near == now.Near || old.Record+now.Record == "" && old.Path == now.Path && sameButDigits(old.Near, now.Near)) && old.Tag == now.Tag {
		fit := 0.5
		if old.Box.X == now.Box.X || old.Path == now.Path {
			fit = 1
		}
		c.add(ClueSlot, fit, 1, "slot")
	}
	oldIDs, oldLandmarks := holders(old.Within)
	ids, landmarks := holders(now.Within)
	if len(oldLandmarks) > 0 && len(landmarks) > 0 {
		c.rate(ClueHolder, overlap(oldLandmarks, landmarks), 0.7, "landmark")
	}
	// Ids of containers are renamed too often for a change to count.
	if shared(oldIDs, ids) > 0 {
		c.add(ClueHolder, 0.5, 1, "container")
	}
}

func holders(within []string) (ids, landmarks []string) {
	for _, holder := range within {
		if id, ok := strings.CutPrefix(holder, "#"); ok {
			ids = append(ids, id)
		} else {
			landmarks = append(landmarks, holder)
		}
	}
	return ids, landmarks
}

// strayed reports whether the recorded element's container is still there, and the contender is outside it.
func (s *search) strayed(c *contender) bool {
	ids, _ := holders(s.old.Within)
	// Numbered ids go with the place in a list, not with the record.
	if len(ids) == 0 || figures(ids[0]) != "" || slices.Contains(c.Within, "#"+ids[0]) {
		return false
	}
	named := func(e *Element) bool { return e.ID == ids[0] || e.TestID == ids[0] }
	return !s.around(c.index, len(c.steps), named) &&
		s.once("container", func(e *Element) bool { return len(e.Within) > 0 && strings.TrimPrefix(e.Within[0], "#") == ids[0] })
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

// parallels reports whether two elements hang from the same chain of tags, as those of one list do.
func (p *profile) parallels(e *Element) bool {
	return slices.Equal(tagsOf(p.steps), tagsOf(stepsOf(e.Path)))
}

func stepsOf(path string) []string { return strings.Split(strings.TrimPrefix(path, "/"), "/") }

func tagsOf(steps []string) []string {
	tags := slices.Clone(steps)
	for i, step := range tags {
		if bracket := strings.LastIndexByte(step, '['); bracket >= 0 {
			tags[i] = step[:bracket]
		}
	}
	return tags
}
