package sidecar

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/strategies"
)

// newStore's path has a space and accents, so that every test covers them.
func newStore(t testing.TB) *Store {
	root := filepath.Join(t.TempDir(), "mon projet é")
	must(t, os.Mkdir(root, 0o777))
	return Open(root, ".healfix")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func get[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		must(t, err)
		return value
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("error %v, want one with %q", err, part)
		}
	}
}

func id(test string) TestID { return TestID{Package: "e2e", Test: test} }

func chain(selector string) locator.Chain { return locator.Chain{locator.Select(selector)} }

func button(name string) strategies.Element {
	return strategies.Element{Tag: "button", Role: "button", Name: name, Text: name}
}

func baseline(test TestID, selectors ...string) Baseline {
	b := Baseline{TestID: test}
	for _, selector := range selectors {
		b.Entries = append(b.Entries, Entry{
			Locator: chain(selector).String(),
			Prints:  []Print{{Calls: []string{"Click#1"}, Fingerprint: strategies.Fingerprint{Element: button("Save")}}},
		})
	}
	return b
}

func heal(selector string) Event {
	best := Candidate{Candidate: strategies.Candidate{Score: 95}, Fixes: []locator.Fix{{To: 1, Links: chain(selector + "-new")}}}
	return Event{Outcome: Healed, Call: "Click", Locator: chain(selector), Candidates: []Candidate{best}}
}

// play logs one execution, with a heal for each selector.
func play(t testing.TB, log *Log, test string, verdict Verdict, selectors ...string) {
	t.Helper()
	run := log.Begin(id(test))
	for _, selector := range selectors {
		must(t, run.Event(heal(selector)))
	}
	must(t, run.End(verdict, nil))
}

// outline writes runs as "TestA:passed[#a #b] TestB:failed[]".
func outline(runs []TestRun) string {
	var parts []string
	for _, run := range runs {
		var selectors []string
		for _, event := range run.Events {
			selectors = append(selectors, event.Locator[0].Arg.Text)
		}
		parts = append(parts, fmt.Sprintf("%s:%s%v", run.Test, run.Verdict, selectors))
	}
	return strings.Join(parts, " ")
}

func wantLatest(t testing.TB, s *Store, want string) {
	t.Helper()
	if got := outline(get(s.Latest())(t)); got != want {
		t.Errorf("latest:\n got %s\nwant %s", got, want)
	}
}

// tree returns every file of a sidecar by its slash path.
func tree(t testing.TB, s *Store) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(s.Dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[file] = content(t, s, file)
		}
		return err
	}))
	return files
}

func content(t testing.TB, s *Store, file string) string {
	return string(get(os.ReadFile(s.path(file)))(t))
}

func overwrite(t testing.TB, s *Store, file, text string) {
	must(t, os.WriteFile(s.path(file), []byte(text), 0o666))
}

func asOnWindows(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
