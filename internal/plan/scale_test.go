package plan_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// BenchmarkDiff does all that healfix diff does. Each test has 100 lines, of which a fifth use a locator, and one heal.
func BenchmarkDiff(b *testing.B) {
	for _, heals := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("heals=%d/lines=%d", heals, 100*heals), func(b *testing.B) {
			root := largeSuite(b, heals)
			diff(b, root, heals) // fills the go command's cache
			for b.Loop() {
				diff(b, root, heals)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}

func TestEveryHealOfALargeSuiteIsFixed(t *testing.T) { diff(t, largeSuite(t, 120), 120) }

func diff(t testing.TB, root string, heals int) {
	ev, _, _, err := plan.Read(root)
	program := must(plan.Load(root, []string{"./..."}, nil, must(ev, err)(t)))(t)
	text := patch.Diff(root, must(program.Changes(program.Plan(plan.Options{})))(t))
	if fixed := strings.Count(text, "\n-\t"); fixed != heals {
		t.Fatalf("%d of %d heals are fixed", fixed, heals)
	}
}

const helpers = `package e2e

import "github.com/mxschmitt/playwright-go"

var page playwright.Page

func click(selector string) error { return page.Locator(selector).Click() }
`

func largeSuite(t testing.TB, tests int) string {
	const testsInAFile = 20
	root := newModule(t)
	write(t, filepath.Join(root, "e2e", "helpers_test.go"), helpers)
	log := sidecar.Open(root, ".healfix").NewLog(nil)
	for first := 0; first < tests; first += testsInAFile {
		name := fmt.Sprintf("e2e/part%d_test.go", first)
		lines := []string{"package e2e", `import "testing"`}
		runs := map[string][]sidecar.Use{}
		for n := first; n < first+testsInAFile; n++ {
			test := fmt.Sprintf("TestPart%d", n)
			lines = append(lines, "func "+test+"(t *testing.T) {")
			for step := range 20 {
				selector := fmt.Sprintf("#form-%d .field-%d", n, step)
				stack := locator.Stack{{File: name, Line: len(lines) + 1, Func: "example.com/app/e2e." + test}}
				call := fmt.Sprintf("page.Locator(%q).Click()", selector)
				if n%2 == 1 {
					call = fmt.Sprintf("click(%q)", selector)
					stack = append(locator.Stack{{File: "e2e/helpers_test.go", Line: 7, Func: "example.com/app/e2e.click"}}, stack...)
				}
				link := locator.Select(selector)
				link.Stack = stack
				runs[test] = append(runs[test], sidecar.Use{Call: "Click", Stack: stack, Locator: locator.Chain{link}, Page: "/", Found: true})
				lines = append(lines, "\tif err := "+call+"; err != nil {", "\t\tt.Fatal(err)", "\t}", fmt.Sprintf("\tt.Log(%d)", step), "")
			}
			lines[len(lines)-1] = "}"
		}
		write(t, filepath.Join(root, name), strings.Join(lines, "\n")+"\n")
		for test, uses := range runs {
			broken := uses[0]
			candidate := sidecar.Candidate{Candidate: strategies.Candidate{Score: 95}, Fixes: []locator.Fix{
				{To: 1, Links: locator.Chain{locator.Call("GetByRole", "button").With("Name", locator.Text(test))}},
				{To: 1, Links: locator.Chain{locator.Select("#" + test)}},
			}}
			run := log.Begin(sidecar.TestID{Package: "e2e", Test: test})
			must(0, run.Event(sidecar.Event{Outcome: sidecar.Healed, Call: "Click", Stack: broken.Stack, Locator: broken.Locator, Page: "/", Candidates: []sidecar.Candidate{candidate}}))(t)
			must(0, run.End(sidecar.PassedByHealing, uses[1:]))(t)
		}
	}
	return root
}
