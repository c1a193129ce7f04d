package review

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
)

// A source keeps the type-checked packages for as long as the runs and the files stay as they are.
type source struct {
	Options
	// evidence has no decisions. The planner is told each choice, so a new decision costs no reload.
	evidence plan.Evidence
	program  *plan.Program
	// watched holds the folders of the events' calls.
	watched map[string]bool
	// newest is the last change to their Go files when the program was loaded.
	newest time.Time
}

func (s *source) use(root string, runs []sidecar.TestRun) {
	same := slices.EqualFunc(runs, s.evidence.Runs, func(a, b sidecar.TestRun) bool {
		return a.TestID == b.TestID && a.Started.Equal(b.Started) && a.Verdict == b.Verdict && len(a.Events) == len(b.Events)
	})
	if same && s.watched != nil {
		return
	}
	s.evidence, s.program, s.watched = plan.Evidence{Root: root, Runs: runs}, nil, map[string]bool{}
	for _, run := range runs {
		for _, event := range run.Events {
			for _, site := range event.Stack {
				s.watched[filepath.Dir(filepath.Join(root, filepath.FromSlash(site.File)))] = true
			}
		}
	}
}

func (s *source) load() (*plan.Program, error) {
	if newest := s.lastChange(); s.program == nil || !newest.Equal(s.newest) {
		s.program, s.newest = nil, newest
		dir, patterns := s.Dir, s.Patterns
		if len(patterns) == 0 {
			dir, patterns = s.evidence.Root, []string{"./..."}
		}
		program, err := plan.Load(dir, patterns, s.Tags, s.evidence)
		if err != nil {
			return nil, err
		}
		s.program = program
	}
	return s.program, nil
}

// lastChange only spares the person a refusal: patch.Apply checks every file's content before it writes.
func (s *source) lastChange() (newest time.Time) {
	for folder := range s.watched {
		entries, _ := os.ReadDir(folder) // a folder that has gone shows when loading
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), ".go") && info.ModTime().After(newest) {
				newest = info.ModTime()
			}
		}
	}
	return newest
}

// forget makes the next use load the packages again.
func (s *source) forget() { s.program = nil }

// A proposal is a planned change to the source.
type proposal struct {
	options plan.Options
	items   []plan.Item
	changes []patch.Change
}

// propose plans with each of the options in turn, and takes the first that can be written in most places.
func (s *source) propose(alternatives ...plan.Options) (proposal, error) {
	program, err := s.load()
	if err != nil {
		return proposal{}, err
	}
	var best proposal
	for i, options := range alternatives {
		next := proposal{options: options, items: program.Plan(options)}
		if i == 0 || len(next.fixable()) > len(best.fixable()) {
			best = next
		}
		if len(best.fixable()) > 0 && len(best.leftOut()) == 0 {
			break
		}
	}
	if len(best.fixable()) == 0 {
		return proposal{}, errors.New("this cannot be written: " + cmp.Or(strings.Join(best.leftOut(), "\n"), "the locator was not found in the source"))
	}
	best.changes, err = program.Changes(best.fixable())
	return best, err
}

func (p proposal) fixable() []plan.Item {
	return slices.DeleteFunc(slices.Clone(p.items), func(item plan.Item) bool { return item.Status != plan.Fixable })
}

// leftOut says why some places would stay as they are.
func (p proposal) leftOut() (messages []string) {
	for _, item := range p.items {
		if item.Status != plan.Fixable && !slices.Contains(messages, item.Message) {
			messages = append(messages, item.Message)
		}
	}
	return messages
}
