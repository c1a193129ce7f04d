package engine

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// These limits keep memory and the baseline flat in a test that loops. What lies past them is not recorded.
const (
	maxSites     = 2000
	maxSightings = 20
)

// A journal is what one test's locators have reached: in the baseline, and so far in this run. Its test's mutex guards it.
type journal struct {
	past    sidecar.Baseline
	entries map[string]*entry
	sites   map[string]*site
	order   []*site
}

// An entry is one locator.
type entry struct {
	key string
	// past is the baseline's entry, and never changes.
	past  sidecar.Entry
	ranks map[string]int
	// recent holds the latest prints that this run has made or confirmed.
	recent []*sidecar.Print
	// matched is set once the locator has found anything in this run, and refused once a call has failed for want of it.
	matched, refused bool
}

// A site is one place in the test, with its whole stack, that uses one locator with one method.
type site struct {
	*entry
	// label names the site in the baseline by its rank, as "Click#2", so that moving a line changes nothing.
	label  string
	visits int
	absent bool
	// sightings holds, for an action, each visit that met another element; for a check, the last look at each page.
	sightings []sighting
	uses      []sidecar.Use
	// pending is an event that counts only if no later visit clears it.
	pending *sidecar.Event
	told    map[string]bool
	// searched names the state of the page in which a call that does not wait last searched in vain.
	searched   string
	searchedAt time.Time
}

// A sighting is an element that a site has met.
type sighting struct {
	visit int
	print *sidecar.Print
	doc   string
	ref   int
}

func newJournal(past sidecar.Baseline) journal {
	j := journal{past: past, entries: map[string]*entry{}, sites: map[string]*site{}}
	for _, known := range past.Entries {
		j.entries[known.Locator] = &entry{key: known.Locator, past: known, ranks: map[string]int{}}
	}
	return j
}

// visit returns the site of a call, or nil past the limit.
func (j *journal) visit(key, method string, stack locator.Stack) *site {
	id := []byte(method + key)
	for _, frame := range stack {
		id = strconv.AppendInt(append(id, frame.File...), int64(frame.Line), 10)
	}
	s := j.sites[string(id)]
	if s == nil {
		if len(j.sites) == maxSites {
			return nil
		}
		if j.entries[key] == nil {
			j.entries[key] = &entry{key: key, ranks: map[string]int{}}
		}
		e := j.entries[key]
		e.ranks[method]++
		s = &site{entry: e, label: method + "#" + strconv.Itoa(e.ranks[method])}
		j.sites[string(id)], j.order = s, append(j.order, s)
	}
	s.visits++
	return s
}

// provesAbsence reports whether the site's last look in the green run found nothing.
func (s *site) provesAbsence() bool { return slices.Contains(s.past.Absent, s.label) }

// pastSightings returns what the baseline says that the site has met.
func (s *site) pastSightings() (sightings []sighting) {
	for i := range s.past.Prints {
		for _, call := range s.past.Prints[i].Calls {
			if label, visit, _ := strings.Cut(call, "/"); label == s.label {
				number, _ := strconv.Atoi(visit) // a label alone is the first visit
				sightings = append(sightings, sighting{visit: max(number, 1), print: &s.past.Prints[i]})
			}
		}
	}
	slices.SortStableFunc(sightings, func(a, b sighting) int { return a.visit - b.visit })
	return sightings
}

// expected returns the print that a visit should meet on a page, or nil if the baseline does not know this site.
func (s *site) expected(visit int, page strategies.Page) (print *sidecar.Print) {
	sightings := s.pastSightings()
	if len(sightings) == maxSightings && visit > sightings[maxSightings-1].visit {
		return nil
	}
	onPage := false
	for _, past := range sightings {
		same := strategies.SamePage(past.print.Page, page)
		if print == nil || same && !onPage || same == onPage && past.visit <= visit {
			print, onPage = past.print, same
		}
	}
	return print
}

// note keeps a sighting.
func (s *site) note(seen sighting, acts bool) {
	if !slices.Contains(s.recent, seen.print) {
		s.recent = append(s.recent[max(0, len(s.recent)+1-maxSightings):], seen.print)
	}
	at := len(s.sightings) - 1
	if !acts {
		seen.visit = 1
		at = slices.IndexFunc(s.sightings, func(other sighting) bool { return other.print.Page.Path == seen.print.Page.Path })
	}
	switch {
	case at >= 0 && (!acts || s.sightings[at].print == seen.print):
		seen.visit = s.sightings[at].visit
		s.sightings[at] = seen
	case len(s.sightings) < maxSightings:
		s.sightings = append(s.sightings, seen)
	}
}

// use keeps the last use on each page.
func (s *site) use(use sidecar.Use) {
	if at := slices.IndexFunc(s.uses, func(other sidecar.Use) bool { return other.Page == use.Page }); at >= 0 {
		use.Found = use.Found || s.uses[at].Found
		s.uses[at] = use
	} else if len(s.uses) < maxSightings {
		s.uses = append(s.uses, use)
	}
}

func (j *journal) uses() (uses []sidecar.Use) {
	for _, s := range j.order {
		uses = append(uses, s.uses...)
	}
	return uses
}

// baseline returns what this run has met. A site that met nothing it could record keeps its past.
func (j *journal) baseline(id sidecar.TestID) sidecar.Baseline {
	type draft struct {
		sidecar.Entry
		sources []*sidecar.Print
	}
	drafts := map[*entry]*draft{}
	var order []*draft
	for _, s := range j.order {
		sightings, absent := s.sightings, s.absent
		if len(sightings) == 0 {
			sightings, absent = s.pastSightings(), absent || s.provesAbsence()
		}
		if len(sightings) == 0 && !absent {
			continue
		}
		if drafts[s.entry] == nil {
			drafts[s.entry] = &draft{Entry: sidecar.Entry{Locator: s.key}}
			order = append(order, drafts[s.entry])
		}
		d := drafts[s.entry]
		if absent {
			d.Absent = append(d.Absent, s.label)
		}
		for _, seen := range sightings {
			at := slices.Index(d.sources, seen.print)
			if at < 0 {
				at, d.sources, d.Prints = len(d.Prints), append(d.sources, seen.print), append(d.Prints, *seen.print)
				d.Prints[at].Calls = nil
			}
			call := s.label
			if seen.visit > 1 {
				call += "/" + strconv.Itoa(seen.visit)
			}
			d.Prints[at].Calls = append(d.Prints[at].Calls, call)
		}
	}
	baseline := sidecar.Baseline{TestID: id}
	for _, d := range order {
		baseline.Entries = append(baseline.Entries, d.Entry)
	}
	return baseline
}
