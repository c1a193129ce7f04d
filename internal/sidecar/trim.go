package sidecar

import (
	"maps"
	"slices"
	"time"
)

// What is kept of each package's superseded logs, for History.
const (
	historyLogs  = 20
	historyBytes = 16 << 20
)

// longestTest is how long a test without a verdict is taken to be still running.
const longestTest = time.Hour

// trimLogs bounds a package's history. It is housekeeping: on any trouble it
// leaves the logs as they are, and whoever reads them reports the damage.
func (s *Store) trimLogs(pkg string) {
	logs, err := s.indexLogs(logPrefix(pkg))
	if err != nil {
		return
	}
	spare := superseded(logs, func(TestID) bool { return false })
	keep, size := len(spare), 0
	for ; keep > 0 && len(spare)-keep < historyLogs; keep-- {
		if size += spare[keep-1].size; size > historyBytes {
			break
		}
	}
	for _, log := range spare[:keep] {
		_ = s.remove(log.file)
	}
}

// superseded returns, in order, the logs that Latest can do without, given that some tests are gone.
func superseded(logs []*logIndex, gone func(TestID) bool) []*logIndex {
	all := executionsOf(logs)
	needed := map[*logIndex]bool{}
	// Without a test's last complete run, the subtests that it dropped would come back.
	for _, e := range slices.AppendSeq(latest(all), maps.Values(lastComplete(all))) {
		needed[e.log] = needed[e.log] || !gone(e.TestID)
	}
	for _, e := range all {
		needed[e.log] = needed[e.log] || e.verdict == "" && e.Test != "" && time.Since(e.Time) < longestTest
	}
	return slices.DeleteFunc(slices.Clone(logs), func(log *logIndex) bool { return needed[log] })
}
