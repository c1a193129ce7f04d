package plan

import (
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/sidecar"
)

// A sighting is one recorded call on a locator, and where the source makes that locator today.
type sighting struct {
	run *sidecar.TestRun
	// folder is that of the test's package.
	folder string
	// event is nil for a call that needed no help; found then tells whether it matched anything.
	event *sidecar.Event
	found bool
	chain locator.Chain
	name  string
	page  string
	stack locator.Stack

	finder *finder
	links  placement
	// stale is set when the source no longer makes the locator, and applied when it makes a fixed one instead.
	stale   bool
	applied *locator.Fix
	// footprint holds the calls and literals that make the locator, and fixed those that do once a fix is applied.
	footprint, fixed []node
}

func (s *source) sightings(ev Evidence) (all []*sighting) {
	folders := map[string]string{}
	for i := range ev.Runs {
		run := &ev.Runs[i]
		if folders[run.Package] == "" {
			folders[run.Package] = patch.Resolve(absolute(s.root, run.Package))
		}
		f := &finder{source: s, frames: s.frames(run), test: s.testOf(run, folders[run.Package]), subtests: strings.Split(run.Test, "/")[1:]}
		for _, frame := range f.frames {
			if frame.file != nil {
				for _, call := range frame.calls() {
					s.ran[call] = true
				}
			}
		}
		add := func(seen *sighting) {
			seen.run, seen.folder, seen.name, seen.finder = run, folders[run.Package], seen.chain.String(), f
			seen.locate()
			all = append(all, seen)
		}
		for i := range run.Events {
			if e := &run.Events[i]; len(e.Locator) > 0 {
				add(&sighting{event: e, chain: e.Locator, page: e.Page, stack: e.Stack})
			}
		}
		for _, use := range run.Uses {
			add(&sighting{found: use.Found, chain: use.Locator, page: use.Page, stack: use.Stack})
		}
	}
	return all
}

func (s *source) testOf(run *sidecar.TestRun, folder string) node {
	name, _, _ := strings.Cut(run.Test, "/")
	for _, f := range s.byDir[folder] {
		if declared := f.declared(name); len(declared) > 0 {
			return declared[0]
		}
	}
	return node{}
}

func (s *sighting) locate() {
	var found bool
	s.links, found = s.finder.chain(s.chain)
	s.stale = !found
	if s.event != nil {
		for _, candidate := range s.event.Candidates {
			for _, fix := range candidate.Fixes {
				if now, holds := s.holds(fix); holds {
					s.applied, s.fixed = &fix, append(now.footprint(), s.links.footprint()...)
					return
				}
			}
		}
	}
	if found {
		s.footprint = s.links.footprint()
	}
}

func (s *sighting) outcome() sidecar.Outcome {
	if s.event == nil {
		return ""
	}
	return s.event.Outcome
}

// current reports whether the source still makes the locator as it was recorded.
func (s *sighting) current() bool { return !s.stale && s.applied == nil }

func (s *sighting) passed() bool {
	return s.run.Verdict == sidecar.Passed || s.run.Verdict == sidecar.PassedByHealing
}
