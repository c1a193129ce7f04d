// Package patch shows, writes, commits and undoes changes to a module's files. It writes all of them or none.
package patch

import (
	"cmp"
	"fmt"
	"slices"
)

// An Edit replaces the bytes [Start, End) of a file.
type Edit struct {
	// File is an absolute path.
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// A Change is the new content of one file.
type Change struct {
	// File is an absolute path.
	File string
	// Before is nil for a file that is to be created, and After for one that is to be removed.
	Before, After []byte
	// Edits, if given, lead from Before to After, in order. They spare Diff the search.
	Edits []Edit
}

// Splice makes the edits to one file's content. Equal edits count once; others may not overlap.
func Splice(file string, before []byte, edits []Edit) (Change, error) {
	edits = slices.Compact(slices.SortedFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End, cmp.Compare(a.Text, b.Text))
	}))
	after := make([]byte, 0, len(before))
	done := 0
	for _, edit := range edits {
		if edit.Start < done || edit.End < edit.Start || edit.End > len(before) {
			return Change{}, fmt.Errorf("%s: the edit at byte %d overlaps another or lies outside the file", file, edit.Start)
		}
		after = append(append(after, before[done:edit.Start]...), edit.Text...)
		done = edit.End
	}
	return Change{File: file, Before: before, After: append(after, before[done:]...), Edits: edits}, nil
}
