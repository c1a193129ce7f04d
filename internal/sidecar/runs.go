package sidecar

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// Latest returns the newest execution of each test, sorted by package and test.
//
// A skipped execution replaces none that ran. A subtest is left out once
// a test above it has passed again, unfiltered, without it.
func (s *Store) Latest() ([]TestRun, error) { return s.runs(latest) }

// History returns every execution that is still kept, by package, test and age.
func (s *Store) History() ([]TestRun, error) {
	return s.runs(func(all []*execution) []*execution { return all })
}

// Run returns the executions of one "healfix test" run, by package, test and age.
func (s *Store) Run(id string) ([]TestRun, error) {
	return s.runs(func(all []*execution) []*execution {
		return slices.DeleteFunc(all, func(e *execution) bool { return e.log.Run != id })
	})
}

func (s *Store) runs(choose func([]*execution) []*execution) ([]TestRun, error) {
	logs, err := s.indexLogs("")
	if err != nil {
		return nil, err
	}
	var runs []TestRun
	var errs []error
	damaged := map[*logIndex]bool{}
	for _, e := range choose(executionsOf(logs)) {
		run, err := s.load(e)
		if err != nil && !damaged[e.log] {
			damaged[e.log], errs = true, append(errs, err)
		}
		runs = append(runs, run)
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	return runs, nil
}

// executionsOf sorts by test, and then oldest first.
func executionsOf(logs []*logIndex) []*execution {
	var all []*execution
	for _, log := range logs {
		all = append(all, log.executions...)
	}
	slices.SortFunc(all, func(a, b *execution) int {
		return cmp.Or(a.compare(b.TestID), a.Time.Compare(b.Time), cmp.Compare(a.log.file, b.log.file), cmp.Compare(a.number, b.number))
	})
	return all
}

// latest chooses among sorted executions.
func latest(all []*execution) []*execution {
	newest, seen, complete := map[TestID]*execution{}, map[TestID]*execution{}, lastComplete(all)
	for _, e := range all {
		seen[e.TestID] = e
		if before := newest[e.TestID]; e.verdict != Skipped || before == nil || before.verdict == Skipped {
			newest[e.TestID] = e
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(e *execution) bool {
		return newest[e.TestID] != e || dropped(seen[e.TestID], complete)
	})
}

// lastComplete returns the last time that each test ran with all its subtests.
// One that failed may have stopped before them.
func lastComplete(all []*execution) map[TestID]*execution {
	complete := map[TestID]*execution{}
	for _, e := range all {
		if !e.Filtered && e.verdict.passed() {
			complete[e.TestID] = e
		}
	}
	return complete
}

// dropped reports whether a test above this one has run in full since it was last seen.
func dropped(last *execution, complete map[TestID]*execution) bool {
	for id := last.TestID; strings.Contains(id.Test, "/"); {
		id.Test = id.Test[:strings.LastIndex(id.Test, "/")]
		// Within one log, a parent may first be noticed after its subtests.
		if parent := complete[id]; parent != nil && parent.log != last.log && parent.Time.After(last.Time) {
			return true
		}
	}
	return false
}
