package fixer

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/runtime/plain"
)

func (j Job) notef(format string, args ...any) {
	_, _ = fmt.Fprintln(j.Stderr, plain.Line(fmt.Sprintf(format, args...))) // there is nowhere else to say so
}

// name returns a path as the user would type it.
func (j Job) name(file string) string {
	if name, err := filepath.Rel(j.Dir, file); err == nil {
		return name
	}
	return file
}

func (j Job) print(m module, fixes int, changes []patch.Change) (err error) {
	for _, item := range m.items {
		switch {
		case j.Format == JSON || item.Status == plan.Done || item.Status == plan.Fixable && !j.Write:
		case item.New != "" && slices.Contains([]plan.Status{plan.Review, plan.Blocked}, item.Status):
			j.notef("%s:%d: %s [%s]", j.name(item.File), item.Line, item.Message, item.Events[0].ID)
		default:
			j.notef("%s:%d: %s", j.name(item.File), item.Line, item.Message)
		}
	}
	if j.Write && fixes > 0 {
		done, where := `; "healfix undo" reverts that`, ""
		if below := j.name(m.store.Root); below != "." && filepath.IsLocal(below) {
			where = ", if run in " + below
		}
		if j.Commit {
			done, where = ", and committed each", ""
		}
		j.notef("healfix: fixed %s in %s%s%s", report.Plural(fixes, "locator"), report.Plural(len(changes), "file"), done, where)
	}
	var out string
	switch j.Format {
	case Diff:
		out = patch.Diff(m.store.Root, changes)
	case FileList:
		for _, change := range changes {
			out += j.name(change.File) + "\n"
		}
	}
	_, err = io.WriteString(j.Stdout, out)
	return err
}

type jsonItem struct {
	Status  plan.Status  `json:"status"`
	File    string       `json:"file"`
	Line    int          `json:"line"`
	Old     string       `json:"old"`
	New     string       `json:"new,omitempty"`
	Message string       `json:"message"`
	Events  []jsonEvent  `json:"events"`
	Edits   []patch.Edit `json:"edits,omitempty"`
}

type jsonEvent struct {
	ID      string `json:"id"`
	Package string `json:"package"`
	Test    string `json:"test"`
	Score   int    `json:"score"`
}

func (j Job) printJSON(items []plan.Item) error {
	if j.Format != JSON {
		return nil
	}
	out := struct {
		Version int        `json:"version"`
		Items   []jsonItem `json:"items"`
	}{1, []jsonItem{}}
	for _, item := range items {
		row := jsonItem{Status: item.Status, File: filepath.ToSlash(j.name(item.File)), Line: item.Line, Old: item.Old, New: item.New, Message: item.Message}
		for _, e := range item.Events {
			row.Events = append(row.Events, jsonEvent{e.ID, e.Package, e.Test, e.Best().Score})
		}
		for _, edit := range item.Edits {
			edit.File = filepath.ToSlash(j.name(edit.File))
			row.Edits = append(row.Edits, edit)
		}
		out.Items = append(out.Items, row)
	}
	encoder := json.NewEncoder(j.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}
