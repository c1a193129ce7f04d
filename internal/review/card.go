package review

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/sidecar"
)

// A group is one of the totals at the top of the page.
type group string

const (
	needsReview group = "review"
	healed      group = "healed"
	failed      group = "failed"
	// other is for events that no edit of the locator would mend.
	other group = "other"
)

// queueOrder puts first what cannot go on without a person.
var queueOrder = []group{needsReview, healed, failed, other}

var groups = map[report.Kind]group{
	report.Healed:      healed,
	report.NeedsReview: needsReview, report.Drifted: needsReview, report.Stale: needsReview,
	report.Refused: failed, report.Voided: failed,
	report.Recovered: other, report.Fault: other,
}

// A card is one question for the person. Its events share a piece of source, or a decision:
// the same locator, healed the same way on the same page.
type card struct {
	// id changes with each run, so that an answer never lands on evidence that the person has not seen.
	id    string
	group group
	// events starts with the one that is shown: the least sure.
	events []event
	items  []plan.Item
	// site is where the locator is spelt, or failing that used.
	site locator.Site
}

type event struct {
	*sidecar.Event
	// name is the locator's String.
	name string
	kind report.Kind
	held string
}

func (c *card) lead() event { return c.events[0] }

func (c *card) eventIDs() []string {
	ids := make([]string, len(c.events))
	for i, e := range c.events {
		ids[i] = e.ID
	}
	return ids
}

// allItems reports whether the planner knows the card, and gives each of its places one of the statuses.
func (c *card) allItems(statuses ...plan.Status) bool {
	return len(c.items) > 0 && !slices.ContainsFunc(c.items, func(item plan.Item) bool { return !slices.Contains(statuses, item.Status) })
}

// makeCards returns the cards in the order of the queue.
func makeCards(evidence plan.Evidence, items []plan.Item, healScore int) []*card {
	var events []event
	for _, run := range evidence.Runs {
		for i := range run.Events {
			e := event{Event: &run.Events[i], name: run.Events[i].Locator.String()}
			if e.kind, e.held = report.Classify(*e.Event, nil, healScore); groups[e.kind] != "" {
				events = append(events, e)
			}
		}
	}
	// An unproven item only borrows the event of a locator that it resembles.
	items = slices.DeleteFunc(items, func(item plan.Item) bool { return item.Status == plan.Unproven || len(item.Events) == 0 })
	sets := join(events, items)

	var cards []*card
	bySet := map[string]*card{}
	for _, e := range events {
		set := sets.find(e.ID)
		if bySet[set] == nil {
			bySet[set] = &card{}
			cards = append(cards, bySet[set])
		}
		bySet[set].events = append(bySet[set].events, e)
	}
	for _, item := range items {
		if c := bySet[sets.find(item.Events[0].ID)]; c != nil {
			c.items = append(c.items, item)
		}
	}
	for _, c := range cards {
		c.complete(evidence.Root)
	}
	slices.SortStableFunc(cards, func(a, b *card) int {
		return cmp.Or(compareGroups(a.group, b.group), cmp.Compare(a.site.File, b.site.File), cmp.Compare(a.site.Line, b.site.Line))
	})
	return cards
}

func compareGroups(a, b group) int { return slices.Index(queueOrder, a) - slices.Index(queueOrder, b) }

// join puts the ids of the events of each card into one set.
func join(events []event, items []plan.Item) sets {
	joined := sets{}
	for _, item := range items {
		for _, e := range item.Events {
			joined.union(e.ID, item.Events[0].ID)
		}
	}
	for _, e := range events {
		place := e.name + "\x00" + e.Page
		switch e.Outcome {
		case sidecar.Followed:
			// An absence check must change with its heal, or it would pass on nothing.
			joined.union(e.ID, place+"\x00followed")
		case sidecar.Healed, sidecar.Review:
			joined.union(e.ID, place+"\x00"+e.Replacement().String())
		default:
			joined.union(e.ID, place+"\x00"+string(e.Outcome))
		}
	}
	for _, e := range events {
		if followed := e.name + "\x00" + e.Page + "\x00followed"; e.Outcome == sidecar.Healed && joined.has(followed) {
			joined.union(e.ID, followed)
		}
	}
	return joined
}

func (c *card) complete(root string) {
	proven := slices.ContainsFunc(c.events, func(e event) bool { return e.kind == report.Healed })
	follows := func(e event) int {
		// A test that failed later takes nothing from the proof of the same heal in another.
		echoes := proven && e.Outcome == sidecar.Healed && e.Verdict != sidecar.PassedByHealing
		if echoes || e.Outcome == sidecar.Followed || e.Outcome == sidecar.Stale {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(c.events, func(a, b event) int {
		return cmp.Or(follows(a)-follows(b), compareGroups(groups[a.kind], groups[b.kind]), a.Best().Score-b.Best().Score)
	})
	lead := c.lead()
	c.id = fmt.Sprintf("%s-%x", lead.ID, lead.Time.UnixNano())
	c.group = groups[lead.kind]
	if len(lead.Stack) > 0 {
		c.site = lead.Stack[0]
	}
	for _, item := range c.items {
		file, err := filepath.Rel(root, item.File)
		if err == nil && item.Line > 0 && slices.ContainsFunc(item.Events, func(e sidecar.Event) bool { return e.ID == lead.ID }) {
			c.site = locator.Site{File: filepath.ToSlash(file), Line: item.Line}
			break
		}
	}
}

// sets holds disjoint sets of names, as a link from each name towards the one that stands for its set.
type sets map[string]string

func (s sets) has(name string) bool { return s[name] != "" }

func (s sets) find(name string) string {
	if !s.has(name) {
		s[name] = name
	}
	if s[name] != name {
		s[name] = s.find(s[name])
	}
	return s[name]
}

func (s sets) union(a, b string) { s[s.find(a)] = s.find(b) }
