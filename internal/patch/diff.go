package patch

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
)

const contextLines = 3

// Diff returns the changes as a unified diff that git apply takes. Like git diff, it names files from the top of
// the work tree that holds the folder base, so it applies there and in any folder above the files.
// Outside git it names them from base.
func Diff(base string, changes []Change) string {
	base = Resolve(base)
	if git := findUpwards(base, ".git"); git != "" {
		base = filepath.Dir(git)
	}
	var out strings.Builder
	for _, change := range changes {
		if change.Before != nil && bytes.Equal(change.Before, change.After) {
			continue
		}
		name := Relative(base, Resolve(change.File))
		from, to := quoteName("a/"+name), quoteName("b/"+name)
		fmt.Fprintf(&out, "diff --git %s %s\n", from, to)
		if change.Before == nil {
			out.WriteString("new file mode 100644\n")
			from = "/dev/null"
		} else if change.After == nil {
			out.WriteString("deleted file mode 100644\n")
			to = "/dev/null"
		}
		fmt.Fprintf(&out, "--- %s\n+++ %s\n", endName(from), endName(to))
		writeHunks(&out, change)
	}
	return out.String()
}

var nameEscapes = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\t", `\t`, "\n", `\n`, "\r", `\r`)

func quoteName(name string) string {
	if escaped := nameEscapes.Replace(name); escaped != name {
		return `"` + escaped + `"`
	}
	return name
}

// endName marks the end of a name with spaces, which would otherwise be taken for the start of a timestamp.
func endName(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

func writeHunks(out *strings.Builder, change Change) {
	before, after := lines(change.Before), lines(change.After)
	for rest := differences(change, before, after); len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].I1-rest[count-1].I2 <= 2*contextLines {
			count++
		}
		first, last := rest[0], rest[count-1]
		lead, trail := min(contextLines, first.I1), min(contextLines, len(before)-last.I2)
		fmt.Fprintf(out, "@@ -%s +%s @@\n", lineRange(first.I1-lead, last.I2+trail), lineRange(first.J1-lead, last.J2+trail))
		done := first.I1 - lead
		for _, difference := range rest[:count] {
			writeLines(out, " ", before[done:difference.I1])
			writeLines(out, "-", before[difference.I1:difference.I2])
			writeLines(out, "+", after[difference.J1:difference.J2])
			done = difference.I2
		}
		writeLines(out, " ", before[done:done+trail])
		rest = rest[count:]
	}
}

// differences compares only the lines around known edits, because difflib is quadratic on long, repetitive files.
func differences(change Change, before, after []string) []difflib.OpCode {
	var found []difflib.OpCode
	for _, window := range windows(change, len(before), len(after)) {
		matcher := difflib.NewMatcher(before[window.I1:window.I2], after[window.J1:window.J2])
		for _, op := range matcher.GetOpCodes() {
			if op.Tag != 'e' {
				found = append(found, difflib.OpCode{I1: window.I1 + op.I1, I2: window.I1 + op.I2, J1: window.J1 + op.J1, J2: window.J1 + op.J2})
			}
		}
	}
	return found
}

// windows returns the ranges of lines that the edits touch, before (I) and after (J).
func windows(change Change, linesBefore, linesAfter int) []difflib.OpCode {
	if len(change.Edits) == 0 {
		return []difflib.OpCode{{I2: linesBefore, J2: linesAfter}}
	}
	var found []difflib.OpCode
	newline := []byte("\n")
	offset, i, j := 0, 0, 0
	for _, edit := range change.Edits {
		skipped := bytes.Count(change.Before[offset:edit.Start], newline)
		if i, j = i+skipped, j+skipped; skipped > 0 || len(found) == 0 {
			found = append(found, difflib.OpCode{I1: i, J1: j})
		}
		i += bytes.Count(change.Before[edit.Start:edit.End], newline)
		j += strings.Count(edit.Text, "\n")
		last := &found[len(found)-1]
		last.I2, last.J2 = min(i+1, linesBefore), min(j+1, linesAfter)
		offset = edit.End
	}
	return found
}

func lines(content []byte) []string { return slices.Collect(strings.Lines(string(content))) }

func lineRange(from, to int) string {
	if from == to {
		return fmt.Sprintf("%d,0", from)
	}
	return fmt.Sprintf("%d,%d", from+1, to-from)
}

func writeLines(out *strings.Builder, mark string, lines []string) {
	for _, line := range lines {
		out.WriteString(mark + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
