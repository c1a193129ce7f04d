package sidecar

import (
	"os/exec"
	"reflect"
	"testing"
)

// branches records on two branches of one commit, merges them with git, and reports whether that went through.
func branches(t *testing.T, base, ours, theirs []Baseline) (s *Store, git func(...string) error, merged bool) {
	s = newStore(t)
	git = func(args ...string) error {
		return exec.Command("git", append([]string{"-C", s.Root, "-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "commit.gpgsign=false"}, args...)...).Run()
	}
	record := func(baselines []Baseline) {
		for _, b := range baselines {
			must(t, s.SaveBaseline(b))
		}
		must(t, git("add", "."))
		must(t, git("commit", "--message=Record"))
	}
	must(t, git("init", "--initial-branch=ours"))
	record(base)
	must(t, git("checkout", "-b", "theirs"))
	record(theirs)
	must(t, git("checkout", "ours"))
	record(ours)
	return s, git, git("merge", "--no-edit", "theirs") == nil
}

func TestGitMergesBranchesThatAddTestsAndLocators(t *testing.T) {
	s, _, merged := branches(t,
		[]Baseline{baseline(id("TestA"), "#b", "#d", "#f"), baseline(id("TestB"), "#m")},
		[]Baseline{baseline(id("TestA"), "#a", "#b", "#d", "#e", "#f"), baseline(id("TestB"), "#l", "#m"), baseline(id("TestC"), "#x")},
		[]Baseline{baseline(id("TestA"), "#b", "#c", "#d", "#f", "#g"), baseline(id("TestB"), "#m", "#n"), baseline(id("TestD"), "#x")},
	)
	want := []Baseline{
		baseline(id("TestA"), "#a", "#b", "#c", "#d", "#e", "#f", "#g"), baseline(id("TestB"), "#l", "#m", "#n"),
		baseline(id("TestC"), "#x"), baseline(id("TestD"), "#x"),
	}
	if got, err := s.Baselines(); !merged || !reflect.DeepEqual(got, want) {
		t.Errorf("merged is %v: %+v, %v", merged, got, err)
	}
}

func TestGitConflictIsNamedAndItsMendWorks(t *testing.T) {
	s, git, merged := branches(t,
		[]Baseline{baseline(id("TestA"), "#a")}, []Baseline{baseline(id("TestA"), "#a", "#b")}, []Baseline{baseline(id("TestA"), "#a", "#c")},
	)
	if merged {
		t.Fatal("two locators at one place in the order merged")
	}
	wantError(t, s.Check(), "git conflict markers", "git checkout --ours")
	must(t, git("checkout", "--ours", "--", s.path(baselinePath(id("TestA")))))
	must(t, s.Check())
}
