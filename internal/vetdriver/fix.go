package vetdriver

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/settings"
)

// fix makes the findings' edits in memory, and type-checks the result. It returns the findings that are left:
// those without a fix, and those whose fix overlaps an earlier one. So the analyzers' order ranks their fixes.
func (c *checked) fix(found []Finding) (changes []patch.Change, left []Finding, err error) {
	taken := map[string][]patch.Edit{}
	for _, f := range found {
		if len(f.Edits) == 0 || slices.ContainsFunc(f.Edits, func(edit patch.Edit) bool { return clashes(edit, taken[edit.File]) }) {
			left = append(left, f)
			continue
		}
		for _, edit := range f.Edits {
			taken[edit.File] = append(taken[edit.File], edit)
		}
	}
	if len(taken) == 0 {
		return nil, left, nil
	}
	overlay := map[string][]byte{}
	for _, file := range slices.Sorted(maps.Keys(taken)) {
		if err := mayWrite(file); err != nil {
			return nil, nil, err
		}
		change, err := patch.Splice(file, c.source[file], taken[file])
		if err != nil {
			return nil, nil, err
		}
		changes, overlay[file] = append(changes, change), change.After
	}
	if _, err := c.check(overlay); err != nil {
		return nil, nil, fmt.Errorf("nothing was fixed in %s, because the result would not compile: %w", c.path, err)
	}
	return changes, left, nil
}

// clashes reports whether an edit overlaps one of the others. An equal edit does not: it is made once.
func clashes(edit patch.Edit, others []patch.Edit) bool {
	return slices.ContainsFunc(others, func(other patch.Edit) bool {
		return other != edit && edit.Start < other.End && other.Start < edit.End
	})
}

// mayWrite refuses a file that is vendored, or a link that leads out of its module and workspace.
func mayWrite(file string) error {
	root, err := settings.ModuleRoot(filepath.Dir(file))
	if err != nil {
		return err
	}
	bounds, err := patch.BoundsOf(root)
	if err != nil {
		return err
	}
	return bounds.Writable(file)
}
