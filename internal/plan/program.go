package plan

import (
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/healfix/healfix/internal/patch"
)

// A Program is the type-checked source that some evidence is about. It is safe for concurrent use.
type Program struct {
	ev Evidence
	// named holds the folders that the patterns named.
	named   map[string]bool
	checker checker

	lock   sync.Mutex
	source *source
	// sightings have been looked for in the source. No plan changes them.
	sightings []*sighting
}

// Load reads the packages that the patterns name from dir, with their tests, and those that share source with them.
// The build tags of the runs are added to the given ones.
func Load(dir string, patterns, tags []string, ev Evidence) (*Program, error) {
	bounds, err := patch.BoundsOf(ev.Root)
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	if ev.Eventful() {
		if ev, err = ev.withWorkspace(); err != nil {
			return nil, err
		}
	}
	l := loader{dir: dir, tags: ev.Tags(tags...), bounds: bounds, fset: token.NewFileSet()}
	p := &Program{ev: ev, checker: checker{fset: l.fset}}
	if p.named, err = l.named(patterns); err != nil || !ev.Eventful() {
		return p, err
	}
	if p.checker.units, err = l.units(p.named, ev.folders()); err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.Go(p.checker.parse)
	group.Go(func() (err error) {
		p.checker.foreign, err = l.foreign(p.checker.units)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	files, err := p.checker.checkAll()
	if err != nil {
		return nil, err
	}
	p.source = newSource(l.fset, files, ev.Root, bounds)
	p.sightings = p.source.sightings(ev)
	return p, nil
}

// Tested reports whether any test of the packages that the patterns named has run.
func (p *Program) Tested() bool {
	for folder := range p.ev.folders() {
		if p.named[folder] {
			return true
		}
	}
	return false
}

// Plan returns the items that concern the packages that the patterns named, in order of file and position.
func (p *Program) Plan(o Options) []Item {
	if p.source == nil {
		return nil
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	pl := newPlanner(p, o)
	pl.agree()
	return pl.items()
}

// Changes merges the edits of the Fixable items, and type-checks the result.
func (p *Program) Changes(items []Item) ([]patch.Change, error) {
	changes, err := p.Splice(items)
	if err != nil {
		return nil, err
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	changed := map[string]*file{}
	for _, change := range changes {
		if changed[change.File], err = parseFile(p.checker.fset, change.File, change.After); err != nil {
			break
		}
	}
	if err == nil {
		err = p.checker.recheck(changed)
	}
	if err != nil {
		return nil, fmt.Errorf("the fixed source would not compile: %w", err)
	}
	return changes, nil
}

// Splice is Changes without the type check, for part of what has been checked.
func (p *Program) Splice(items []Item) (changes []patch.Change, err error) {
	edits := map[string][]patch.Edit{}
	for _, item := range items {
		for _, edit := range item.Edits {
			edits[edit.File] = append(edits[edit.File], edit)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		f := p.checker.files[path]
		if f == nil {
			return nil, fmt.Errorf("%s is not part of this plan", path)
		}
		change, err := patch.Splice(path, f.content, edits[path])
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}
