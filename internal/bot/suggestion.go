package bot

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/healfix/healfix/internal/markdown"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
)

// suggestionLines keeps a fix that also adds an import from becoming a suggestion as long as its file.
const suggestionLines = 30

// A suggestion replaces whole lines of one file. It compiles whether or not any other is taken.
type suggestion struct {
	file *version
	// first and last count from 1.
	first, last int
	items       []plan.Item
	// block is the fenced part of body.
	block, body string
}

// suggestions returns the fixes that lie within one hunk of the pull request's diff.
// A single comment elsewhere would make GitHub refuse the whole review.
func (f fixes) suggestions(diffs map[string]string, opening string) []suggestion {
	var spans []suggestion
	for _, item := range f.items {
		if span, ok := f.span(item); ok && withinHunk(diffs[span.file.path], span.first, span.last) {
			spans = append(spans, span)
		}
	}
	slices.SortStableFunc(spans, func(a, b suggestion) int { return cmp.Or(cmp.Compare(a.file.path, b.file.path), a.first-b.first) })
	// Taking a suggestion outdates any other on its lines, so those become one.
	var joined []suggestion
	for _, span := range spans {
		if i := len(joined) - 1; i >= 0 && joined[i].file == span.file && joined[i].last >= span.first {
			joined[i].last, joined[i].items = max(joined[i].last, span.last), append(joined[i].items, span.items...)
		} else {
			joined = append(joined, span)
		}
	}
	var worded []suggestion
	for _, s := range joined {
		if s.word(opening) {
			worded = append(worded, s)
		}
	}
	return worded
}

// span returns the lines that an item edits, if they lie close together.
func (f fixes) span(item plan.Item) (s suggestion, ok bool) {
	for _, edit := range item.Edits {
		file := f.files[edit.File]
		first, last := file.stored.lineAt(edit.Start)+1, file.stored.lineAt(edit.End)+1
		if s.file == nil {
			s = suggestion{file: file, first: first, last: last, items: []plan.Item{item}}
		}
		if file != s.file {
			return s, false
		}
		s.first, s.last = min(s.first, first), max(s.last, last)
	}
	return s, s.file != nil && s.last-s.first < suggestionLines
}

// word writes the comment. It fails for lines that a comment cannot carry byte for byte.
func (s *suggestion) word(opening string) bool {
	stored := s.file.stored
	start, end := stored.starts[s.first-1], len(stored.content)
	if s.last < len(stored.starts) {
		end = stored.starts[s.last]
	}
	var edits []patch.Edit
	s.body = opening
	for _, item := range s.items {
		s.body += fmt.Sprintf("**healfix**: %s\n\n", markdown.Prose(item.Message))
		for _, edit := range item.Edits {
			edits = append(edits, patch.Edit{Start: edit.Start - start, End: edit.End - start, Text: edit.Text})
		}
	}
	change, err := patch.Splice(s.file.path, []byte(stored.content[start:end]), edits)
	s.block = markdown.Block("suggestion", strings.TrimSuffix(string(change.After), "\n")+"\n")
	s.body += s.block
	return err == nil && len(s.body) <= commentBytes && !strings.Contains(s.block, "\r")
}

var hunkHeader = regexp.MustCompile(`(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@`)

// withinHunk reports whether one hunk shows all these lines of the new file.
func withinHunk(diff string, first, last int) bool {
	return slices.ContainsFunc(hunkHeader.FindAllStringSubmatch(diff, -1), func(header []string) bool {
		start, _ := strconv.Atoi(header[1])
		count, _ := strconv.Atoi(cmp.Or(header[2], "1"))
		return start <= first && last < start+count
	})
}
