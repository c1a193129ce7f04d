package bot

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/healfix/healfix/internal/githubtest"
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// The module lies in a folder of the repository, with a space and an accent in its name.
const (
	module   = "tests é"
	testFile = module + "/cart_test.go"
)

type fakeClock struct{ elapsed atomic.Int64 }

func (c *fakeClock) Now() time.Time { return time.Unix(1e9, c.elapsed.Load()) }

func (c *fakeClock) Sleep(_ context.Context, duration time.Duration) error {
	c.elapsed.Add(int64(duration))
	return nil
}

// A world is a pull request from "feature" to "main", with a developer's clone and a workflow's checkout.
type world struct {
	*testing.T
	hub       *githubtest.Server
	dev, ci   string
	options   Options
	log       string
	clock     fakeClock
	jobOutput string
}

// suite is a file of 40 lines, with the given ones replaced.
func suite(lines map[int]string) (text string) {
	for number := 1; number <= 40; number++ {
		line, given := lines[number]
		if !given {
			line = fmt.Sprintf("// line %d", number)
		}
		text += line + "\n"
	}
	return text
}

func click(name string) string { return "\tpage.Click(\"#old-" + name + "\")" }

// newWorld has a broken locator on line 5, outside the pull request's diff, and one on line 30, inside it.
func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{T: t, hub: githubtest.New(t), dev: t.TempDir()}
	w.hub.Now = w.clock.Now
	w.options = Options{
		Target: Target{API: w.hub.API, Repo: githubtest.Repo, Number: 1, Token: githubtest.Token},
		Remote: "origin", JobSummary: filepath.Join(t.TempDir(), "summary.md"), clock: &w.clock,
	}
	w.git("init", "--quiet", "--initial-branch=main")
	w.commit(testFile, suite(map[int]string{5: click("outside")}))
	w.git("checkout", "--quiet", "-b", "feature")
	w.update(suite(map[int]string{5: click("outside"), 30: click("inside")}))
	w.hub.Open("feature", "main")
	return w
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) git(args ...string) string { return githubtest.Git(w.T, w.dev, args...) }

func (w *world) read(file string) string {
	data, err := os.ReadFile(file)
	w.check(err)
	return string(data)
}

// commit changes a file on the developer's current branch, and pushes.
func (w *world) commit(name, content string) {
	file := filepath.Join(w.dev, name)
	w.check(os.MkdirAll(filepath.Dir(file), 0o777))
	w.check(os.WriteFile(file, []byte(content), 0o666))
	w.git("add", ".")
	w.git("commit", "--quiet", "--message=Change "+name)
	w.hub.Push(w.dev, "HEAD")
}

// update pushes a new version of the tests, and starts a workflow on it.
func (w *world) update(content string) {
	w.commit(testFile, content)
	w.ci = w.hub.Checkout("feature")
}

var broken = regexp.MustCompile(`#old-[^"]+`)

// findings heals each "#old-…" in the checkout to "#new-…".
func (w *world) findings() Findings {
	file := filepath.Join(w.ci, testFile)
	source, findings := w.read(file), Findings{Root: filepath.Dir(file)}
	run := sidecar.TestRun{TestID: sidecar.TestID{Package: ".", Test: "TestCart"}, Verdict: sidecar.PassedByHealing}
	var edits []patch.Edit
	for _, at := range broken.FindAllStringIndex(source, -1) {
		old, line := source[at[0]:at[1]], strings.Count(source[:at[0]], "\n")+1
		edit := patch.Edit{File: file, Start: at[0], End: at[1], Text: fixed(old)}
		edits = append(edits, edit)
		findings.Items = append(findings.Items, plan.Item{Status: plan.Fixable, Place: plan.Place{File: file, Line: line}, Message: old + " was healed", Edits: []patch.Edit{edit}})
		fix := locator.Fix{To: 1, Links: locator.Chain{locator.Select(edit.Text)}}
		run.Events = append(run.Events, sidecar.Event{
			TestID: run.TestID, Verdict: run.Verdict, Outcome: sidecar.Healed, Call: "Click",
			Stack: locator.Stack{{File: filepath.Base(file), Line: line}}, Locator: locator.Chain{locator.Select(old)},
			Candidates: []sidecar.Candidate{{Candidate: strategies.Candidate{Score: 97}, Fixes: []locator.Fix{fix}}},
		})
	}
	if edits != nil {
		change, err := patch.Splice(file, []byte(source), edits)
		w.check(err)
		findings.Changes = []patch.Change{change}
	}
	findings.Report = report.New([]sidecar.TestRun{run}, nil, 90)
	return findings
}

func fixed(text string) string { return strings.ReplaceAll(text, "#old-", "#new-") }

// post runs the bot as a job of its own, and checks what holds for every run.
func (w *world) post(findings Findings) error {
	w.Helper()
	var log strings.Builder
	w.options.Out, w.hub.Writes = &log, nil
	w.clock.elapsed.Add(int64(time.Second))
	w.check(os.WriteFile(w.options.JobSummary, nil, 0o666))
	before := githubtest.Git(w.T, w.ci, "status", "--porcelain=v2", "--branch")
	err := Run(w.Context(), findings, w.options)
	w.log, w.jobOutput = log.String(), w.read(w.options.JobSummary)
	everything := fmt.Sprint(w.log, w.jobOutput, err, w.read(filepath.Join(w.ci, ".git", "config")))
	if strings.Contains(everything, githubtest.Token) || strings.Contains(everything, basicCredentials(githubtest.Token)) {
		w.Errorf("the token shows in:\n%s", everything)
	}
	if after := githubtest.Git(w.T, w.ci, "status", "--porcelain=v2", "--branch"); after != before {
		w.Errorf("the checkout changed:\n%s", after)
	}
	return err
}

func (w *world) run() {
	w.Helper()
	w.check(w.post(w.findings()))
}

// wantWrites takes each write as its method and the start of its path within the repository.
func (w *world) wantWrites(want ...string) {
	w.Helper()
	if !slices.EqualFunc(w.hub.Writes, want, func(got, want string) bool {
		return strings.HasPrefix(strings.Replace(got, "/repos/"+githubtest.Repo+"/", "", 1), want)
	}) {
		w.Errorf("writes: got %q, want %q; log:\n%s", w.hub.Writes, want, w.log)
	}
}

func (w *world) wantText(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

func (w *world) comment() string {
	w.Helper()
	if len(w.hub.Comments) != 1 {
		w.Fatalf("%d comments; log:\n%s", len(w.hub.Comments), w.log)
	}
	return w.hub.Comments[0].GetBody()
}

// block returns the content of the first fenced block in a language.
func (w *world) block(body, language string) string {
	w.Helper()
	fence := regexp.MustCompile("(?m)^(`{3,})" + language + "\n").FindStringSubmatch(body)
	if fence == nil {
		w.Fatalf("no %s block in:\n%.3000s", language, body)
	}
	_, rest, _ := strings.Cut(body, fence[0])
	content, _, _ := strings.Cut(rest, "\n"+fence[1]+"\n")
	return content + "\n"
}

// applied returns the developer's tests as a patch would leave them.
func (w *world) applied(diff string) string {
	w.Helper()
	apply := exec.Command("git", "apply")
	apply.Dir, apply.Stdin = w.dev, strings.NewReader(diff)
	if out, err := apply.CombinedOutput(); err != nil {
		w.Fatalf("git apply: %s\n%s", out, diff)
	}
	defer w.git("checkout", "--quiet", ".")
	return w.tests()
}

func (w *world) tests() string { return w.read(filepath.Join(w.dev, testFile)) }

func (w *world) wantPatchFixesAll(diff string) {
	w.Helper()
	if got := w.applied(diff); got != fixed(w.tests()) {
		w.Errorf("the patch gives:\n%q", got)
	}
}

// wantSuggestions checks the lines of the review comments, and that each fixes the lines that it stands on.
func (w *world) wantSuggestions(want ...int) {
	w.Helper()
	var got []int
	lines := slices.Collect(strings.Lines(w.tests()))
	for _, c := range w.hub.ReviewComments {
		got = append(got, c.GetLine())
		first := c.GetLine()
		if c.StartLine != nil {
			first = c.GetStartLine()
		}
		if text := w.block(c.GetBody(), "suggestion"); c.GetPath() != testFile || text != fixed(strings.Join(lines[first-1:c.GetLine()], "")) {
			w.Errorf("%s:%d suggests %q", c.GetPath(), c.GetLine(), text)
		}
	}
	if !slices.Equal(got, want) {
		w.Errorf("suggestions on lines %v, want %v; log:\n%s", got, want, w.log)
	}
}
