package fixer

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/runtime/plain"
)

// uninterrupted lets a short write finish despite Ctrl-C, which would leave it for the next command to roll back.
func uninterrupted(write func() error) error {
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(ignored)
	return write()
}

// commitEach makes the commits first, as that can fail, and puts them on the branch once the files are written.
func commitEach(m module, fixes []plan.Item, changes []patch.Change) error {
	if len(fixes) == 0 {
		return nil
	}
	history, err := patch.NewHistory(m.store.Root)
	if err != nil {
		return err
	}
	defer history.Close()
	for i, fix := range fixes {
		all, err := m.program.Splice(fixes[:i+1])
		if err == nil {
			err = history.Commit(commitMessage(fix), slices.DeleteFunc(all, func(change patch.Change) bool {
				return !slices.ContainsFunc(fix.Edits, func(edit patch.Edit) bool { return edit.File == change.File })
			}))
		}
		if err != nil {
			return fmt.Errorf("%w; no file was changed", err)
		}
	}
	return uninterrupted(func() error {
		backup, err := patch.Apply(m.store, changes)
		if err != nil {
			return err
		}
		if err = history.Publish(); err == nil {
			return nil
		}
		if _, failure := patch.Undo(m.store, backup); failure != nil {
			return fmt.Errorf("%w; the fixes are written, but not committed", err)
		}
		return fmt.Errorf("%w; no file was changed", err)
	})
}

func commitMessage(fix plan.Item) string {
	var tests []string
	for _, event := range fix.Events {
		tests = append(tests, plain.Line(event.Test))
	}
	return fmt.Sprintf("Fix a locator in %s\n\nOld: %s\nNew: %s\nVerified by: %s\n", plain.Line(filepath.Base(fix.File)),
		plain.Line(fix.Old), plain.Line(fix.New), strings.Join(slices.Compact(slices.Sorted(slices.Values(tests))), ", "))
}
