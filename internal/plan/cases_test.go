package plan_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
)

var update = flag.Bool("update", false, "rewrite the plan and diff of each case")

// TestCases runs each archive in testdata/cases against the recorder, plans its fixes, and runs the fixed source.
//
// An archive's comment holds the rules of evidence_test.go. A file below later/ replaces its namesake after the run.
// The files "plan" and "diff" are what is expected.
func TestCases(t *testing.T) {
	root, archives := layOut(t)
	before := record(t, root)
	cases := map[string]plan.Evidence{}
	for name, archive := range archives {
		cases[name] = evidenceFor(t, root, name, rulesOf(t, archive.Comment), before)
	}
	fixed := map[string][]plan.Item{}
	for name, archive := range archives {
		t.Run(name, func(t *testing.T) { fixed[name] = checkCase(t, name, archive, cases[name]) })
	}
	after := record(t, root)
	for name, items := range fixed {
		if !slices.ContainsFunc(archives[name].Files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, "later/") }) {
			checkRun(t, items, rulesOf(t, archives[name].Comment), before.of(name), after.of(name))
		}
	}
}

func checkCase(t *testing.T, name string, archive *txtar.Archive, ev plan.Evidence) []plan.Item {
	dir := filepath.Join(ev.Root, "cases", name)
	for _, f := range archive.Files {
		if later, ok := strings.CutPrefix(f.Name, "later/"); ok {
			write(t, filepath.Join(dir, later), string(f.Data))
		}
	}
	options := rulesOf(t, archive.Comment).options(ev)
	program := must(plan.Load(dir, []string{"./..."}, nil, ev))(t)
	items := program.Plan(options)
	var listed strings.Builder
	for _, item := range items {
		fmt.Fprintf(&listed, "%s:%d: %s: %s\n", filepath.Base(item.File), item.Line, item.Status, item.Message)
		if _, err := program.Changes([]plan.Item{item}); err != nil {
			t.Errorf("%s: alone: %v", item.Message, err)
		}
	}
	changes := must(program.Changes(items))(t)
	expect(t, name, archive, "plan", strings.ReplaceAll(listed.String(), "cases/"+name+"/", ""))
	changed := regexp.MustCompile(`(?m)^(?:[-+][^-+\n].*|[-+]|\+\+\+.*)\n`).FindAllString(patch.Diff(dir, changes), -1)
	expect(t, name, archive, "diff", strings.Join(changed, ""))

	must(patch.Apply(sidecar.Open(ev.Root, ".healfix"), changes))(t)
	for _, item := range must(plan.Load(dir, []string{"./..."}, nil, ev))(t).Plan(options) {
		was := slices.IndexFunc(items, func(old plan.Item) bool { return old.Status == item.Status && old.Old == item.Old })
		if item.Status == plan.Fixable || item.Status != plan.Done && was < 0 {
			t.Errorf("after the fixes, line %d is %s: %s", item.Line, item.Status, item.Message)
		}
	}
	return items
}

// checkRun demands that each call has its old locator or a verified one, and the latter if its event was fixed.
func checkRun(t *testing.T, items []plan.Item, r rules, before, after []call) {
	t.Helper()
	if len(before) != len(after) {
		t.Fatalf("%d calls have become %d", len(before), len(after))
	}
	for i, was := range before {
		now := after[i].Use.Locator.String()
		rule := r.match(was)
		same := now == was.Use.Locator.String()
		verified := rule != nil && slices.ContainsFunc(rule.fixes, func(fix locator.Chain) bool { return fix.String() == r.masked(after[i].Use.Locator).String() })
		promised := rule != nil && slices.ContainsFunc(items, func(item plan.Item) bool {
			return item.Status == plan.Fixable && slices.ContainsFunc(item.Events, func(e sidecar.Event) bool { return e.ID == r.id(was) })
		})
		if !verified && (promised || !same && was.Use.Found && r.settings["only"] == nil) {
			t.Errorf("%s %s: %s has become %s", was.Package, was.Test, was.Use.Locator, now)
		}
	}
}

func expect(t *testing.T, name string, archive *txtar.Archive, file, got string) {
	t.Helper()
	at := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == file })
	if at < 0 {
		at, archive.Files = len(archive.Files), append(archive.Files, txtar.File{Name: file})
	}
	if *update {
		archive.Files[at].Data = []byte(got)
		write(t, filepath.Join("testdata", "cases", name+".txtar"), string(txtar.Format(archive)))
	} else if want := string(archive.Files[at].Data); got != want {
		t.Errorf("%s:\n%s\nwant:\n%s", file, got, want)
	}
}

// layOut makes a module with one package for each case, and a program that runs their Test functions.
func layOut(t *testing.T) (root string, archives map[string]*txtar.Archive) {
	root, archives = newModule(t), map[string]*txtar.Archive{}
	write(t, filepath.Join(root, "recorder", "recorder.go"), read(t, "testdata/recorder/recorder.go"))
	imports, calls := "", ""
	for _, path := range must(filepath.Glob("testdata/cases/*.txtar"))(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		archives[name] = txtar.Parse([]byte(strings.ReplaceAll(read(t, path), "\r", "")))
		imports += fmt.Sprintf("import case%s %q\n", name, "example.com/app/cases/"+name)
		for _, f := range archives[name].Files {
			if strings.HasSuffix(f.Name, ".go") && !strings.HasPrefix(f.Name, "later/") {
				write(t, filepath.Join(root, "cases", name, f.Name), string(f.Data))
				for _, test := range regexp.MustCompile(`(?m)^func (Test\w+)`).FindAllSubmatch(f.Data, -1) {
					calls += fmt.Sprintf("case%s.%s(recorder.Page(%q, %[2]q))\n", name, test[1], "cases/"+name)
				}
			}
		}
	}
	write(t, filepath.Join(root, "main.go"), "package main\nimport \"example.com/app/recorder\"\n"+imports+"func main() {\n"+calls+"}\n")
	return root, archives
}

// newModule has this module's requirements, so that nothing is downloaded.
func newModule(t testing.TB) string {
	root := patch.Resolve(t.TempDir())
	write(t, filepath.Join(root, "go.mod"), strings.Replace(read(t, "../../go.mod"), "github.com/healfix/healfix", "example.com/app", 1))
	write(t, filepath.Join(root, "go.sum"), read(t, "../../go.sum"))
	return root
}

type call struct {
	sidecar.TestID
	Use sidecar.Use
}

type calls []call

func (all calls) of(name string) calls {
	return slices.DeleteFunc(slices.Clone(all), func(c call) bool { return c.Package != "cases/"+name })
}

func record(t *testing.T, root string) (all calls) {
	cmd := exec.Command("go", "run", ".")
	cmd.Dir = root
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for line := range strings.Lines(string(out)) {
		var c call
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		all = append(all, c)
	}
	return all
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func read(t testing.TB, path string) string { return string(must(os.ReadFile(path))(t)) }

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}
