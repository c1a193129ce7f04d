package patch

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// repository returns a new one, and a function that runs git in it.
func repository(t *testing.T) (root string, git func(args ...string) string) {
	root = Resolve(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git = func(args ...string) string {
		t.Helper()
		out, err := exec.Command("git", append([]string{"-C", root}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %q: %v\n%s", args, err, out)
		}
		return string(out)
	}
	git("init", "-q")
	git("config", "user.name", "test")
	git("config", "user.email", "test@example.com")
	return root, git
}

func TestGitTakesEveryDiff(t *testing.T) {
	root, git := repository(t)
	module := filepath.Join(root, "e2e")
	check(t, os.Mkdir(module, 0o777))
	random := rand.New(rand.NewPCG(1, 2))
	text := func(pieces int) (text string) {
		for range random.IntN(pieces) {
			text += []string{"a", "b\n", "\n", "}\r\n", "é", "-- x\n"}[random.IntN(6)]
		}
		return text
	}
	var changes []Change
	for i := range 300 {
		before := "x" + text(60)
		var edits []Edit
		for at := random.IntN(20); at <= len(before); at += 1 + random.IntN(40) {
			edit := Edit{Start: at, End: min(at+random.IntN(6), len(before)), Text: text(4)}
			edits, at = append(edits, edit), edit.End
		}
		change, err := Splice(filepath.Join(module, fmt.Sprintf("é %d.go", i)), []byte(before), edits)
		check(t, err)
		check(t, os.WriteFile(change.File, change.Before, 0o644))
		changes = append(changes, change)
	}
	changes = append(changes, Change{File: filepath.Join(module, "new.go"), After: []byte("new\n")})
	changes[0].After, changes[0].Edits = nil, nil
	diff := filepath.Join(t.TempDir(), "diff")
	check(t, os.WriteFile(diff, []byte(Diff(module, changes)), 0o644))
	git("apply", "--whitespace=nowarn", diff)
	for _, change := range changes {
		if got, _ := read(change.File); !same(got, change.After) {
			t.Errorf("%s is %q, want %q", change.File, got, change.After)
		}
	}
}

func TestSpliceRefusesOverlaps(t *testing.T) {
	if _, err := Splice("a.go", []byte("abcd"), []Edit{{Start: 0, End: 2}, {Start: 1, End: 3}}); err == nil {
		t.Error("overlapping edits were made")
	}
}

func TestCommitsHoldNothingElse(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		root, git := repository(t)
		git("config", "core.autocrlf", fmt.Sprint(newline == "\r\n"))
		file := filepath.Join(root, "a b.go")
		content := func(lines ...string) []byte { return []byte(strings.Join(lines, newline+"-"+newline) + newline) }
		check(t, os.WriteFile(file, content("1", "2", "3", "4"), 0o755))
		git("add", ".")
		git("commit", "-qm", "start")
		check(t, os.WriteFile(file, content("staged", "2", "3", "4"), 0o755))
		check(t, os.WriteFile(filepath.Join(root, "other"), nil, 0o644))
		git("add", ".")
		before, after := content("staged", "2", "3", "edited"), content("staged", "two", "three", "edited")

		history, err := NewHistory(root)
		check(t, err)
		defer history.Close()
		check(t, history.Commit("first", []Change{{File: file, Before: before, After: content("staged", "two", "3", "edited")}}))
		check(t, history.Commit("second", []Change{{File: file, Before: before, After: after}}))
		check(t, os.WriteFile(file, after, 0o755))
		check(t, history.Publish())

		for revision, want := range map[string]string{"HEAD~": "1 two 3 4", "HEAD": "1 two three 4", "": "staged two three 4"} {
			if got := git("show", revision+":a b.go"); got != strings.ReplaceAll(want, " ", "\n-\n")+"\n" {
				t.Errorf("%q has %q, want the lines %s", revision, got, want)
			}
		}
		if got := git("status", "--porcelain"); got != "MM \"a b.go\"\nA  other\n" {
			t.Errorf("status:\n%s", got)
		}
	}
}

func TestCommitRefusesALineThatIsEditedToo(t *testing.T) {
	root, git := repository(t)
	file := filepath.Join(root, "a.go")
	check(t, os.WriteFile(file, []byte("old\n"), 0o644))
	git("add", ".")
	git("commit", "-qm", "start")
	history, err := NewHistory(root)
	check(t, err)
	defer history.Close()
	err = history.Commit("fix", []Change{{File: file, Before: []byte("old // mine\n"), After: []byte("new // mine\n")}})
	if err == nil || !strings.Contains(err.Error(), "commit or stash them first") {
		t.Errorf("err = %v", err)
	}
}
