//go:build unix

package sidecar

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// These tests need real processes, which are this binary again, started with a role.
var roles = map[string]func(s *Store, name string) error{
	"share":     shareSidecar,
	"forever":   recordForever,
	"full":      fillDisk,
	"read-only": writeReadOnly,
}

func TestMain(m *testing.M) {
	if len(os.Args) == 5 && os.Args[1] == "role" {
		if err := roles[os.Args[2]](Open(os.Args[3], ".healfix"), os.Args[4]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func child(t *testing.T, s *Store, role, name string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), get(os.Executable())(t), "role", role, s.Root, name)
	cmd.Stderr = os.Stderr
	return cmd
}

const roundsEach = 4

func shareSidecar(s *Store, name string) error {
	for round := range roundsEach {
		own := id(fmt.Sprint(name, "_", round))
		test := s.NewLog(nil).Begin(own)
		for _, err := range []error{
			test.Event(heal(name)),
			s.SaveBaseline(baseline(own, name)),
			s.SaveBaseline(baseline(id("TestShared"), name+"a", name+"b")),
			s.Decide(Decision{Locator: own.Test, Element: button(name)}),
			test.End(PassedByHealing, manyUses(20)),
			s.Check(),
		} {
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func TestSixteenProcessesShareOneSidecar(t *testing.T) {
	s := newStore(t)
	var children []*exec.Cmd
	for i := range 16 {
		children = append(children, child(t, s, "share", fmt.Sprint("Test", i)))
		must(t, children[i].Start())
	}
	for _, cmd := range children {
		must(t, cmd.Wait())
	}
	const want = 16 * roundsEach
	runs := get(s.Latest())(t)
	for _, run := range runs {
		if run.Verdict != PassedByHealing || len(run.Events) != 1 || len(run.Uses) != 20 {
			t.Errorf("%s with %d uses", outline([]TestRun{run}), len(run.Uses))
		}
	}
	if baselines, decisions := len(get(s.Baselines())(t)), len(get(s.Decisions())(t)); len(runs) != want || baselines != want+1 || decisions != want {
		t.Errorf("%d runs, %d baselines and %d decisions for %d tests", len(runs), baselines, decisions, want)
	}
	if shared := get(s.Baseline(id("TestShared")))(t).Entries; strings.Replace(shared[0].Locator, `a")`, `b")`, 1) != shared[1].Locator {
		t.Errorf("the shared baseline mixes two writers: %v", shared)
	}
}

const entriesEach = 200

// recordForever prints a line for each event that it has written.
func recordForever(s *Store, name string) error {
	test := s.NewLog(nil).Begin(id(name))
	for round := 0; ; round++ {
		selectors := make([]string, entriesEach)
		for i := range selectors {
			selectors[i] = fmt.Sprint("#", round, "-", i)
		}
		if err := s.SaveBaseline(baseline(id("TestShared"), selectors...)); err != nil {
			return err
		}
		if err := test.Event(heal(strings.Repeat("long", 5000))); err != nil {
			return err
		}
		fmt.Println(round)
	}
}

func TestKillInMidRecordingLosesNothingWritten(t *testing.T) {
	s := newStore(t)
	for kill := 1; kill <= 8; kill++ {
		cmd := child(t, s, "forever", fmt.Sprint("Test", kill))
		lines := bufio.NewScanner(get(cmd.StdoutPipe())(t))
		must(t, cmd.Start())
		written := 0
		for lines.Scan() {
			if written++; written == kill {
				must(t, cmd.Process.Kill())
			}
		}
		wantError(t, cmd.Wait(), "killed")

		must(t, s.Check())
		if run := get(s.Latest())(t)[kill-1]; run.Verdict != "" || len(run.Events) < written || run.Events[0].Proven(90) {
			t.Errorf("after %d events and a kill: verdict %q, %d events", written, run.Verdict, len(run.Events))
		}
		if got := len(get(s.Baseline(id("TestShared")))(t).Entries); got != entriesEach {
			t.Errorf("the baseline has %d entries", got)
		}
	}
}

// fillDisk prints each error. A limit on file size cuts writes short just as a full disk does.
func fillDisk(s *Store, _ string) error {
	var roomy syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy); err != nil {
		return err
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2000, Max: roomy.Max}); err != nil {
		return err
	}
	big := strings.Repeat("big", 1000)
	log := s.NewLog(nil)
	test := log.Begin(id("TestA"))
	fmt.Println(test.Event(heal("#fits")))
	fmt.Println(test.Event(heal(big)))
	fmt.Println(s.SaveBaseline(baseline(id("TestA"), big)))
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy); err != nil {
		return err
	}
	fmt.Println(test.End(PassedByHealing, nil))
	return log.Begin(id("TestB")).End(Passed, nil)
}

func TestFullDiskKeepsTheOldAndProvesNothing(t *testing.T) {
	s, file := newStore(t), baselinePath(id("TestA"))
	must(t, s.SaveBaseline(baseline(id("TestA"), "#old")))
	before := content(t, s, file)
	errs := strings.Split(string(get(child(t, s, "full", "").Output())(t)), "\n")
	for i, want := range []string{"<nil>", ".jsonl: file too large; free some disk space", s.path(file) + ": file too large; free", "verdict stays unknown"} {
		if !strings.Contains(errs[i], want) {
			t.Errorf("got %q, want %q", errs[i], want)
		}
	}
	wantLatest(t, s, "TestA:[#fits] TestB:passed[]")
	if files := tree(t, s); files[file] != before || len(files) != 3 {
		t.Errorf("the sidecar holds %v", files)
	}
}

// writeReadOnly prints each error. It gives up root, whom no permission stops.
func writeReadOnly(s *Store, _ string) error {
	if err := os.Chdir(s.Root); err != nil {
		return err
	}
	if os.Getuid() == 0 {
		if err := syscall.Setuid(65534); err != nil {
			return err
		}
	}
	s = Open(".", ".healfix")
	fmt.Println(s.SaveBaseline(baseline(id("TestA"), "#old")))
	fmt.Println(s.SaveBaseline(baseline(id("TestA"), "#new")))
	fmt.Println(s.NewLog(nil).Begin(id("TestA")).End(Passed, nil))
	return s.Check()
}

func TestReadOnlyCheckoutStillReads(t *testing.T) {
	s := newStore(t)
	must(t, s.SaveBaseline(baseline(id("TestA"), "#old")))
	for _, folder := range []string{s.Root, s.Dir, filepath.Dir(s.path(baselinePath(id("TestA"))))} {
		must(t, os.Chmod(folder, 0o555))
		t.Cleanup(func() { must(t, os.Chmod(folder, 0o755)) })
	}
	got := string(get(child(t, s, "read-only", "").Output())(t))
	const denied = ": permission denied; make its folder writable\n"
	if want := "<nil>\ncannot write .healfix/" + baselinePath(id("TestA")) + denied + "cannot write .healfix/events" + denied; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
