package sidecar

import (
	"os"
	"slices"
	"time"
)

// Leftovers lists files that are no longer needed, as slash paths within the sidecar.
type Leftovers struct {
	Logs, Shots []string
	// Temporary files are left by a kill in the middle of a write.
	Temporary []string
}

// Leftovers returns the logs that hold only tests that are gone, and what is older than
// the given age among superseded logs and the screenshots that no remaining event shows.
func (s *Store) Leftovers(gone func(TestID) bool, age time.Duration) (Leftovers, error) {
	var found Leftovers
	logs, err := s.indexLogs("")
	if err != nil {
		return found, err
	}
	for _, log := range superseded(logs, gone) {
		orphan := len(log.executions) > 0 && !slices.ContainsFunc(log.executions, func(e *execution) bool { return !gone(e.TestID) })
		if orphan || s.olderThan(log.file, age) {
			found.Logs = append(found.Logs, log.file)
		}
	}
	runs, err := s.Latest()
	if err != nil {
		return found, err
	}
	shown := lastWrites(slices.DeleteFunc(runs, func(run TestRun) bool { return gone(run.TestID) }))
	shots, err := s.list(shotFolder, shotSuffix, false)
	if err != nil {
		return found, err
	}
	for _, file := range shots {
		if _, isShown := shown[file]; !isShown && s.olderThan(file, age) {
			found.Shots = append(found.Shots, file)
		}
	}
	for _, folder := range []string{baselineFolder, decisionFolder, logFolder, shotFolder} {
		files, err := s.list(folder, tempSuffix, true)
		if err != nil {
			return found, err
		}
		found.Temporary = append(found.Temporary, slices.DeleteFunc(files, func(file string) bool { return !s.olderThan(file, longestTest) })...)
	}
	return found, nil
}

// Remove deletes the leftovers.
func (s *Store) Remove(found Leftovers) error {
	return s.remove(slices.Concat(found.Logs, found.Shots, found.Temporary)...)
}

func (s *Store) olderThan(file string, age time.Duration) bool {
	info, err := os.Lstat(s.path(file))
	return err == nil && time.Since(info.ModTime()) >= age
}
