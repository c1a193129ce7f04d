package sidecar

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/healfix/healfix/internal/settings"
)

// Merged counts the files that a merge added or replaced.
type Merged struct {
	Baselines, Decisions, Logs, Shots int
	// Disputed names the locators with a candidate that one side approved and another rejected.
	Disputed []string
}

// A side is one sidecar of a merge, read and found sound.
type side struct {
	store *Store
	// files maps each path to what speaks for this side's copy.
	files map[string]claim
}

// A claim ranks the copies of one file. Its fields count in their order.
type claim struct {
	// written is when, by the side's logs, a test last vouched for a baseline or took a screenshot.
	written time.Time
	// rejection makes a rejected candidate stay rejected, which is the safe answer.
	rejection bool
	// size favours the fuller copy of a log.
	size int
	// unlogged marks a baseline of a side without logs, whose tests may have changed it.
	unlogged bool
	locator  string
}

func (c claim) compare(other claim) int {
	rank := map[bool]int{true: 1}
	return cmp.Or(c.written.Compare(other.written), cmp.Compare(rank[c.rejection], rank[other.rejection]), cmp.Compare(c.size, other.size))
}

// Merge joins other sidecars into this one, with the same result in any order.
// It removes nothing, and writes nothing unless all of them are sound.
//
// Shards start from one committed baseline and each updates the files of its own tests,
// so a test's baseline comes from the sidecar where that test passed last.
func (s *Store) Merge(shards []*Store) (Merged, error) {
	var sides []side
	files := map[string]bool{}
	for _, store := range slices.Concat([]*Store{s}, shards) {
		side, err := readSide(store)
		if err != nil {
			return Merged{}, err
		}
		sides = append(sides, side)
		for file := range side.files {
			files[file] = true
		}
	}
	var merged Merged
	winners := map[string]*Store{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		winner, err := choose(file, sides)
		if err != nil {
			return Merged{}, err
		}
		if winner != s {
			winners[file] = winner
		}
		merged.noteDispute(file, sides)
	}
	counts := map[string]*int{baselineFolder: &merged.Baselines, decisionFolder: &merged.Decisions, logFolder: &merged.Logs, shotFolder: &merged.Shots}
	// Baselines sort before events, so a merge that was cut short can be run again:
	// no log gets to vouch for a baseline that has not come yet.
	for _, file := range slices.Sorted(maps.Keys(winners)) {
		data, err := winners[file].readClean(file)
		if err == nil {
			err = s.write(file, data)
		}
		if err != nil {
			return merged, err
		}
		folder, _, _ := strings.Cut(file, "/")
		*counts[folder]++
	}
	return merged, nil
}

func (m *Merged) noteDispute(file string, sides []side) {
	answers := map[bool]string{}
	for _, side := range sides {
		if c := side.files[file]; c.locator != "" {
			answers[c.rejection] = c.locator
		}
	}
	if len(answers) > 1 {
		m.Disputed = append(m.Disputed, answers[true])
	}
}

// OpenShard returns the sidecar that a folder is or holds. It tells the sidecar
// of a shard that had nothing to record from a mistyped folder.
func OpenShard(folder string) (*Store, error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", folder, cause(err))
	}
	for _, dir := range []string{settings.Default().Dir, "."} {
		shard := Open(folder, dir)
		for _, name := range []string{baselineFolder, decisionFolder, logFolder} {
			if info, err := os.Stat(shard.path(name)); err == nil && info.IsDir() {
				return shard, nil
			}
		}
		if ignore, err := shard.readClean(".gitignore"); err == nil && string(ignore) == gitignore {
			return shard, nil
		}
	}
	return nil, fmt.Errorf("%s is not a sidecar: it has no baseline, decisions or events folder", folder)
}

func readSide(s *Store) (side, error) {
	baselines, baselineErr := s.Baselines()
	decisions, decisionErr := s.readDecisions()
	runs, runErr := s.History()
	logs, logErr := s.listLogs("")
	shots, shotErr := s.list(shotFolder, shotSuffix, false)
	if err := errors.Join(baselineErr, decisionErr, runErr, logErr, shotErr); err != nil {
		return side{}, err
	}
	written, files := lastWrites(runs), map[string]claim{}
	for _, baseline := range baselines {
		file := baselinePath(baseline.TestID)
		files[file] = claim{written: written[file], unlogged: len(logs) == 0}
	}
	for _, decision := range decisions {
		files[decision.file] = claim{rejection: !decision.Approved, locator: decision.Locator}
	}
	for _, file := range shots {
		files[file] = claim{written: written[file]}
	}
	for _, file := range logs {
		data, err := s.readClean(file)
		if err != nil {
			return side{}, err
		}
		files[file] = claim{size: len(data)}
	}
	return side{s, files}, nil
}

// lastWrites returns when the runs last vouched for each baseline and screenshot.
func lastWrites(runs []TestRun) map[string]time.Time {
	written := map[string]time.Time{}
	note := func(file string, at time.Time) {
		if at.After(written[file]) {
			written[file] = at
		}
	}
	for _, run := range runs {
		if run.Verdict.passed() {
			note(baselinePath(run.TestID), run.Started)
		}
		for _, event := range run.Events {
			for _, file := range event.shots() {
				note(file, run.Started)
			}
		}
	}
	return written
}

// choose returns the store whose copy of a file is to stand. The first side is the one merged into.
func choose(file string, sides []side) (*Store, error) {
	own, err := sides[0].store.readClean(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	ownClaim, owned := sides[0].files[file]
	var winner *Store
	var best claim
	var bestData []byte
	if owned {
		winner, best, bestData = sides[0].store, ownClaim, own
	}
	vouched := slices.ContainsFunc(sides, func(s side) bool { return !s.files[file].written.IsZero() })
	for _, shard := range sides[1:] {
		c, held := shard.files[file]
		if !held {
			continue
		}
		data, err := shard.store.readClean(file)
		if err != nil {
			return nil, err
		}
		order := cmp.Or(c.compare(best), bytes.Compare(data, bestData))
		if strings.HasPrefix(file, baselineFolder) && !vouched && winner != nil {
			// No log shows the test passing. Only a shard that came without logs can have changed it.
			switch {
			case bytes.Equal(data, bestData), owned && (!c.unlogged || bytes.Equal(data, own)):
				continue
			case winner != sides[0].store:
				return nil, fmt.Errorf("%s differs between %s and %s, and no log shows where its test passed last; merge whole sidecars of one commit, with their events folders",
					file, winner.Dir, shard.store.Dir)
			}
			order = 1
		}
		if winner == nil || order > 0 {
			winner, best, bestData = shard.store, c, data
		}
	}
	if owned && bytes.Equal(bestData, own) {
		return sides[0].store, nil
	}
	return winner, nil
}

// readClean returns a file as healfix wrote it, whatever a checkout on Windows has made of it.
func (s *Store) readClean(file string) ([]byte, error) {
	data, err := s.read(file, maxLogBytes)
	if err != nil || strings.HasSuffix(file, shotSuffix) {
		return data, err
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(data, bom), []byte("\r\n"), []byte("\n")), nil
}
