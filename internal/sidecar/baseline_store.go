package sidecar

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// elementDepth is how deep elements and pages lie in a baseline file. Each gets one line.
const elementDepth = 5

type baselineFile struct {
	stamp
	Baseline
}

func (t TestID) compare(other TestID) int {
	return cmp.Or(cmp.Compare(t.Package, other.Package), cmp.Compare(t.Test, other.Test))
}

// stored returns the id as it reads back from JSON, which holds only UTF-8.
func (t TestID) stored() TestID {
	return TestID{Package: string([]rune(t.Package)), Test: string([]rune(t.Test))}
}

func baselinePath(test TestID) string {
	test = test.stored()
	return packageFolder(test.Package) + "/" + fileName(test.Test, test.Package, test.Test) + ".json"
}

// Baseline returns a test's baseline, which has no entries if the test was never recorded.
func (s *Store) Baseline(test TestID) (Baseline, error) {
	baseline, err := s.readBaseline(baselinePath(test))
	if errors.Is(err, fs.ErrNotExist) {
		return Baseline{TestID: test}, nil
	}
	return baseline, err
}

// Baselines returns every baseline, sorted by package and test.
func (s *Store) Baselines() ([]Baseline, error) {
	files, err := s.list(baselineFolder, ".json", true)
	if err != nil {
		return nil, err
	}
	baselines, err := readEach(files, s.readBaseline)
	slices.SortFunc(baselines, func(a, b Baseline) int { return a.compare(b.TestID) })
	return baselines, err
}

func (s *Store) readBaseline(file string) (Baseline, error) {
	var content baselineFile
	if err := s.readJSON(file, &content); err != nil {
		return Baseline{}, err
	}
	if home := baselinePath(content.TestID); !strings.EqualFold(file, home) {
		return Baseline{}, s.damaged(file, 1, fmt.Sprintf("it holds the baseline of %.200q, which belongs in %s", content.Test, home))
	}
	return content.Baseline, nil
}

// SaveBaseline replaces a test's baseline; one with no entries is removed. It leaves the file
// untouched if it already says the same, and never overwrites one that it cannot read.
func (s *Store) SaveBaseline(baseline Baseline) error {
	file := baselinePath(baseline.TestID)
	old, err := s.Baseline(baseline.TestID)
	if err != nil {
		return err
	}
	if len(baseline.Entries) == 0 {
		return s.remove(file)
	}
	data, err := baseline.encode()
	if err != nil {
		return err
	}
	if before, err := old.encode(); err == nil && bytes.Equal(before, data) {
		return nil
	}
	if len(data) > maxFileBytes {
		return fmt.Errorf("cannot write %s: %s; split the test, or leave it out with skip_tests", s.path(file), overLimit(maxFileBytes))
	}
	return s.write(file, data)
}

func (b Baseline) encode() ([]byte, error) {
	b.TestID, b.Entries = b.stored(), slices.Clone(b.Entries)
	slices.SortStableFunc(b.Entries, func(x, y Entry) int { return cmp.Compare(x.Locator, y.Locator) })
	for i, entry := range b.Entries {
		b.Entries[i].Absent = slices.Sorted(slices.Values(entry.Absent))
		b.Entries[i].Prints = slices.Clone(entry.Prints)
		for j, print := range entry.Prints {
			b.Entries[i].Prints[j].Calls = slices.Sorted(slices.Values(print.Calls))
		}
	}
	return encodeIndented(baselineFile{stamp{Version}, b}, elementDepth)
}
