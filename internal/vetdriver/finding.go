package vetdriver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/token"
	"io"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/internal/patch"
)

// A Finding is one diagnostic, with positions that outlive its package.
type Finding struct {
	Package, Check, Message string
	Start, End              token.Position
	// Edits are those of its first suggested fix.
	Edits      []patch.Edit
	fixMessage string
}

func (c *checked) finding(a *analysis.Analyzer, d analysis.Diagnostic) Finding {
	f := Finding{Package: c.id, Check: a.Name, Message: d.Message, Start: c.fset.Position(d.Pos), End: c.fset.Position(cmp.Or(d.End, d.Pos))}
	if len(d.SuggestedFixes) > 0 {
		f.fixMessage = d.SuggestedFixes[0].Message
		for _, edit := range d.SuggestedFixes[0].TextEdits {
			file := c.fset.File(edit.Pos)
			f.Edits = append(f.Edits, patch.Edit{File: file.Name(), Start: file.Offset(edit.Pos), End: file.Offset(cmp.Or(edit.End, edit.Pos)), Text: string(edit.NewText)})
		}
	}
	return f
}

func byPosition(found []Finding) []Finding {
	return slices.SortedStableFunc(slices.Values(found), func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Start.Filename, b.Start.Filename), a.Start.Offset-b.Start.Offset, cmp.Compare(a.Check, b.Check))
	})
}

func relative(dir, file string) string {
	if name, err := filepath.Rel(dir, file); err == nil {
		return name
	}
	return file
}

// printText writes one line for each finding, with paths relative to dir.
func printText(w io.Writer, dir string, found []Finding) error {
	for _, f := range byPosition(found) {
		f.Start.Filename = relative(dir, f.Start.Filename)
		if _, err := fmt.Fprintf(w, "%s: %s\n", f.Start, f.Message); err != nil {
			return err
		}
	}
	return nil
}

// printJSON writes the findings as go vet -json does: by package, then by check.
func printJSON(w io.Writer, found []Finding) error {
	type object = map[string]any
	tree := map[string]map[string][]object{}
	for _, f := range byPosition(found) {
		diagnostic := object{"posn": f.Start.String(), "end": f.End.String(), "message": f.Message}
		var edits []object
		for _, edit := range f.Edits {
			edits = append(edits, object{"filename": edit.File, "start": edit.Start, "end": edit.End, "new": edit.Text})
		}
		if edits != nil {
			diagnostic["suggested_fixes"] = []object{{"message": f.fixMessage, "edits": edits}}
		}
		if tree[f.Package] == nil {
			tree[f.Package] = map[string][]object{}
		}
		tree[f.Package][f.Check] = append(tree[f.Package][f.Check], diagnostic)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(tree)
}
