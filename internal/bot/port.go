package bot

import (
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
)

// fixes are the planner's items, worded as changes to one commit.
type fixes struct {
	// items have their edits in the commit's bytes.
	items []plan.Item
	// files holds the commit's copy of each file that they edit, by absolute path.
	files map[string]*version
	patch string
	// left lists what needs a fix that the patch does not have.
	left []leftOut
}

type leftOut struct {
	file   string
	line   int
	reason string
}

// A version is a commit's copy of a file, lined up with the copy that was tested.
// They differ in a trial merge, and where git converts line ends.
type version struct {
	// path is the slash path within the repository.
	path           string
	tested, stored text
	// same maps each tested line to the stored line that equals it, counting from 0.
	same map[int]int
}

// A text is a file's content with the offset of each line.
type text struct {
	content string
	starts  []int
	// lines have no line ends.
	lines []string
}

func newText(content string) text {
	t := text{content: content}
	offset := 0
	for _, line := range strings.SplitAfter(content, "\n") {
		t.starts, t.lines = append(t.starts, offset), append(t.lines, strings.TrimRight(line, "\r\n"))
		offset += len(line)
	}
	return t
}

// lineAt returns the line, counting from 0, that holds a byte.
func (t text) lineAt(offset int) int {
	next, _ := slices.BinarySearch(t.starts, offset+1)
	return next - 1
}

// port carries each fix over to the commit, whole or not at all.
func (c *checkout) port(commit string, findings Findings) (fixes, error) {
	ported := fixes{files: map[string]*version{}}
	if len(findings.Changes) > 0 {
		if err := c.fetch(commit); err != nil {
			return ported, err
		}
	}
	for _, change := range findings.Changes {
		name := c.relative(change.File)
		stored, _ := c.git("", nil, "cat-file", "blob", commit+":"+name) // no line matches in a file that the commit lacks
		ported.files[change.File] = lineUp(name, newText(string(change.Before)), newText(stored))
	}
	edits := map[string][]patch.Edit{}
	for _, item := range findings.Items {
		switch item.Status {
		case plan.Blocked, plan.Stale, plan.StaleAbsence, plan.Unproven:
			ported.left = append(ported.left, leftOut{c.relative(item.File), item.Line, item.Message})
		case plan.Fixable:
			if !ported.add(item) {
				ported.left = append(ported.left, leftOut{c.relative(item.File), item.Line, "the lines to fix are not in this commit; bring the branch up to date with its base"})
			}
		}
	}
	for _, item := range ported.items {
		for _, edit := range item.Edits {
			edits[edit.File] = append(edits[edit.File], edit)
		}
	}
	var changes []patch.Change
	for _, tested := range findings.Changes {
		change, err := patch.Splice(tested.File, []byte(ported.files[tested.File].stored.content), edits[tested.File])
		if err != nil {
			return ported, err
		}
		changes = append(changes, change)
	}
	ported.patch = patch.Diff(c.top, changes)
	return ported, nil
}

func (c *checkout) relative(file string) string {
	return patch.Relative(patch.Resolve(c.top), patch.Resolve(file))
}

func (f *fixes) add(item plan.Item) (ok bool) {
	item.Edits = slices.Clone(item.Edits)
	for i, edit := range item.Edits {
		if item.Edits[i], ok = f.files[edit.File].port(edit); !ok {
			return false
		}
	}
	f.items = append(f.items, item)
	return true
}

func lineUp(path string, tested, stored text) *version {
	v := &version{path: path, tested: tested, stored: stored, same: map[int]int{}}
	blocks := []difflib.Match{{Size: len(tested.lines)}}
	if !slices.Equal(tested.lines, stored.lines) {
		blocks = difflib.NewMatcher(tested.lines, stored.lines).GetMatchingBlocks()
	}
	for _, block := range blocks {
		for i := range block.Size {
			v.same[block.A+i] = block.B + i
		}
	}
	return v
}

// port moves an edit to the stored copy, if that has all its lines in one piece.
func (v *version) port(edit patch.Edit) (patch.Edit, bool) {
	first, last := v.tested.lineAt(edit.Start), v.tested.lineAt(edit.End)
	for line := first; line <= last; line++ {
		if stored, found := v.same[line]; !found || stored != v.same[first]+line-first {
			return edit, false
		}
	}
	move := func(offset, line int) int {
		return v.stored.starts[v.same[line]] + min(offset-v.tested.starts[line], len(v.tested.lines[line]))
	}
	edit.Start, edit.End = move(edit.Start, first), move(edit.End, last)
	if !strings.Contains(v.stored.content, "\r\n") {
		edit.Text = strings.ReplaceAll(edit.Text, "\r\n", "\n")
	}
	return edit, true
}
