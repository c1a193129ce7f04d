package sidecar

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/settings"
)

// unfiltered hides this test binary's own -run and -short from the logs that a test writes.
func unfiltered(t testing.TB, args ...string) {
	real := flag.CommandLine
	t.Cleanup(func() { flag.CommandLine = real })
	flag.CommandLine = flag.NewFlagSet("", flag.PanicOnError)
	for _, name := range []string{"test.run", "test.skip", "testify.m"} {
		flag.String(name, "", "")
	}
	must(t, flag.CommandLine.Parse(args))
}

func TestLaterRunReplacesWhatItRan(t *testing.T) {
	const untouched = "TestA:passed[] TestA/x:passed[#x] TestA/y:passed[#y] TestB:failed[#b]"
	const yKept = "TestA:passed[] TestA/x:passed[] TestA/y:passed[#y] TestB:failed[#b]"
	for name, c := range map[string]struct {
		args  []string
		again string
		want  string
	}{
		"another test":        {nil, "TestB=passed", "TestA:passed[] TestA/x:passed[#x] TestA/y:passed[#y] TestB:passed[]"},
		"parent in full":      {[]string{"-test.run=TestA"}, "TestA=passed TestA/x=passed", "TestA:passed[] TestA/x:passed[] TestB:failed[#b]"},
		"parent noticed late": {nil, "TestA/x=passed TestA=passed", "TestA:passed[] TestA/x:passed[] TestB:failed[#b]"},
		"-run on subtests":    {[]string{"-test.run=TestA/x"}, "TestA=passed TestA/x=passed", yKept},
		"-skip on subtests":   {[]string{"-test.skip=/y"}, "TestA=passed TestA/x=passed", yKept},
		"suite filter":        {[]string{"-testify.m=x"}, "TestA=passed TestA/x=passed", yKept},
		"skipped subtest":     {nil, "TestA=passed TestA/x=passed TestA/y=skipped", yKept},
		"skipped tests":       {nil, "TestA=skipped TestB=skipped", untouched},
		"only ever skipped":   {nil, "TestC=skipped", untouched + " TestC:skipped[]"},
		"parent failed early": {nil, "TestA=failed", strings.Replace(untouched, "passed", "failed", 1)},
		"unfinished":          {nil, "TestB=", strings.Replace(untouched, "failed[#b]", "[]", 1)},
	} {
		t.Run(name, func(t *testing.T) {
			unfiltered(t, c.args...)
			s := newStore(t)
			first := s.NewLog(nil)
			play(t, first, "TestA", Passed)
			play(t, first, "TestA/x", Passed, "#x")
			play(t, first, "TestA/y", Passed, "#y")
			play(t, first, "TestB", Failed, "#b")
			second := s.NewLog(nil)
			for _, pair := range strings.Fields(c.again) {
				test, verdict, _ := strings.Cut(pair, "=")
				play(t, second, test, Verdict(verdict))
			}
			wantLatest(t, s, c.want)
		})
	}
}

func TestEventsAndUsesReadBackWithLineSums(t *testing.T) {
	s := newStore(t)
	must(t, os.WriteFile(filepath.Join(s.Root, "a_test.go"), []byte(asOnWindows("one()\n\ttwo( 2 )\nthree()\n")), 0o666))
	build := func(sums bool) Use {
		at := func(line int, text string) locator.Stack {
			site := locator.Site{File: "a_test.go", Line: line, Func: "e2e.TestA"}
			if sums {
				site.Sum = LineSum([]byte(text))
			}
			return locator.Stack{site}
		}
		inner, row := locator.Select("b"), locator.Select("tr")
		inner.Stack, row.Stack = at(1, "one()"), at(2, "two(2)")
		other := locator.Nested(locator.Chain{row})
		links := locator.Chain{row.With("Has", locator.Nested(locator.Chain{inner})), {Method: "Or", Arg: &other}}
		return Use{Call: "Click", Stack: at(3, "three()"), Locator: links, Page: "/", Found: true}
	}
	given, want := build(false), build(true)
	absent := Use{Call: "Count", Locator: chain("#none")}
	t.Setenv(settings.RunVariable, "run-1")
	test := s.NewLog([]string{"e2e"}).Begin(id("TestA"))
	must(t, test.Event(Event{Outcome: Refused, Stack: given.Stack, Locator: given.Locator}))
	must(t, test.End(Failed, []Use{given, absent, given}))
	t.Setenv(settings.RunVariable, "run-2")
	play(t, s.NewLog(nil), "TestA", Passed)

	if !reflect.DeepEqual(given, build(false)) {
		t.Error("writing changed the caller's stacks")
	}
	run := get(s.Run("run-1"))(t)[0]
	if !reflect.DeepEqual(run.Uses, []Use{want, absent}) || !slices.Equal(run.Tags, []string{"e2e"}) {
		t.Errorf("got %+v", run)
	}
	event := run.Events[0]
	if !reflect.DeepEqual(event.Locator, want.Locator) || !reflect.DeepEqual(event.Stack, want.Stack) || event.Verdict != Failed ||
		event.TestID != id("TestA") || event.Time.IsZero() || event.ID != EventID(id("TestA"), given.Locator, given.Stack) {
		t.Errorf("got %+v", event)
	}
	if got := outline(get(s.History())(t)); got != "TestA:failed[tr] TestA:passed[]" {
		t.Errorf("history is %s", got)
	}
}

func TestOnlyHealsOfAPassedTestThatWereNotVoidedAreProven(t *testing.T) {
	s := newStore(t)
	log := s.NewLog(nil)
	parent, sub := log.Begin(id("TestA")), log.Begin(id("TestA/x"))
	below := heal("#void")
	below.Locator = below.Locator.Then(locator.Select("b"))
	for _, event := range []Event{heal("#void"), below, heal("#kept"), {Outcome: Voided, Locator: chain("#void")}} {
		must(t, sub.Event(event))
	}
	must(t, parent.Event(heal("#parent")))
	must(t, sub.End(PassedByHealing, nil))
	must(t, parent.End(Failed, nil))
	var proven []string
	for _, run := range get(s.Latest())(t) {
		for _, event := range run.Events {
			if event.Proven(90) {
				proven = append(proven, event.Locator.String())
			}
		}
	}
	if !slices.Equal(proven, []string{`Locator("#kept")`}) {
		t.Errorf("proven: %v", proven)
	}
}

func TestParallelTestsShareALog(t *testing.T) {
	s := newStore(t)
	log := s.NewLog(nil)
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			name := fmt.Sprint("Test", i)
			play(t, log, name, Passed, name, name)
		})
	}
	group.Wait()
	runs := get(s.Latest())(t)
	for _, run := range runs {
		if got, want := outline([]TestRun{run}), fmt.Sprintf("%s:passed[%[1]s %[1]s]", run.Test); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if len(runs) != 20 {
		t.Errorf("%d runs", len(runs))
	}
}

func TestLogStartsAgainAfterItIsRemoved(t *testing.T) {
	s := newStore(t)
	log := s.NewLog(nil)
	open := log.Begin(id("TestA"))
	must(t, os.RemoveAll(s.Dir))
	wantError(t, open.End(Passed, nil), "was removed while the test ran")
	play(t, log, "TestB", Passed, "#b")
	wantLatest(t, s, "TestB:passed[#b]")
}

func TestOldLogsAreTrimmedWithoutChangingTheLatest(t *testing.T) {
	unfiltered(t)
	s := newStore(t)
	first := s.NewLog(nil)
	play(t, first, "TestRare", Passed, "#rare")
	play(t, first, "TestA/dropped", Passed, "#dropped")
	play(t, s.NewLog(nil), "TestA", Passed)
	s.NewLog(nil).Begin(id("TestA")) // still running
	for range 2 * historyLogs {
		play(t, s.NewLog(nil), "TestA", Failed)
	}
	wantLatest(t, s, "TestA:failed[] TestRare:passed[#rare]")
	// Besides the history: the three logs above, the one that was newest at the last trim, and the last.
	if got := len(get(s.listLogs(""))(t)); got != historyLogs+5 {
		t.Errorf("%d logs, want %d", got, historyLogs+5)
	}
}

func TestLeftovers(t *testing.T) {
	s := newStore(t)
	old, gone, newest := s.NewLog(nil), s.NewLog(nil), s.NewLog(nil)
	play(t, old, "TestA", Failed)
	play(t, gone, "TestGone", Passed)
	shown, unused := get(s.SaveShot("shown", nil))(t), get(s.SaveShot("unused", nil))(t)
	test := newest.Begin(id("TestA"))
	must(t, test.Event(Event{Outcome: Refused, Locator: chain("#a"), After: &Shot{File: shown}}))
	must(t, test.End(Failed, nil))
	const temp = "baseline/e2e/healfix-1.tmp"
	must(t, s.write(temp, nil))
	isGone := func(test TestID) bool { return test.Test == "TestGone" }

	if got := get(s.Leftovers(isGone, time.Hour))(t); !reflect.DeepEqual(got, Leftovers{Logs: []string{gone.file}}) {
		t.Errorf("while all is new: %+v", got)
	}
	for file := range tree(t, s) {
		must(t, os.Chtimes(s.path(file), time.Time{}, time.Now().Add(-2*time.Hour)))
	}
	got := get(s.Leftovers(isGone, time.Hour))(t)
	if !reflect.DeepEqual(got, Leftovers{[]string{old.file, gone.file}, []string{unused}, []string{temp}}) {
		t.Errorf("once all is old: %+v", got)
	}
	must(t, s.Remove(got))
	wantLatest(t, s, "TestA:failed[#a]")
}

// manyUses has three frames to each stack, as calls through page objects do.
func manyUses(count int) []Use {
	uses := make([]Use, count)
	for i := range uses {
		stack := locator.Stack{{File: "e2e/pages.go", Line: i % 40, Func: "example.com/app/e2e.(*Cart).Add"},
			{File: "e2e/flows.go", Line: i % 7, Func: "example.com/app/e2e.checkOut"}, {File: "e2e/cart_test.go", Line: i, Func: "example.com/app/e2e.TestCart"}}
		link := locator.Select(fmt.Sprint("#row-", i%40))
		link.Stack = stack
		uses[i] = Use{Call: "Click", Stack: stack, Locator: locator.Chain{link}, Page: "/cart", Found: true}
	}
	return uses
}

func logSuite(b *testing.B, s *Store, uses []Use) {
	log := s.NewLog(nil)
	for i := range 100 {
		must(b, log.Begin(id(fmt.Sprint("Test", i))).End(Passed, uses))
	}
}

func BenchmarkWrite10000Uses(b *testing.B) {
	s, uses := newStore(b), manyUses(100)
	for b.Loop() {
		logSuite(b, s, uses)
	}
}

func BenchmarkLatestOf10000UsesWithFullHistory(b *testing.B) {
	s, uses := newStore(b), manyUses(100)
	for range historyLogs + 2 {
		logSuite(b, s, uses)
	}
	for b.Loop() {
		get(s.Latest())(b)
	}
}
