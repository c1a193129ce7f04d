package sidecar

import (
	"os"
	"os/exec"
	"path"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/mod/module"

	"github.com/healfix/healfix/strategies"
)

func TestBaselineFileIsSortedAndReadable(t *testing.T) {
	s := newStore(t)
	b := baseline(TestID{"web/e2e", "TestCart/add item"}, `ul > li:has-text("a, [b]: {c}")`, "#save")
	b.Entries[1].Absent = []string{"Count#2", "Count#1"}
	b.Entries[1].Prints[0].LookAlikes = []strategies.Element{{Tag: "a", Classes: []string{"x", "y"}}, {Tag: "b"}}
	must(t, s.SaveBaseline(b))

	// The name is spelt out because it must never change, on any system.
	got := content(t, s, "baseline/web/e2e/TestCart--add_item-fc2f396e05.json")
	want := `{
  "version": 1,
  "package": "web/e2e",
  "test": "TestCart/add item",
  "entries": [
    {
      "locator": "Locator(\"#save\")",
      "absent": ["Count#1", "Count#2"],
      "prints": [
        {
          "calls": ["Click#1"],
          "page": {},
          "element": {"tag": "button", "role": "button", "name": "Save", "text": "Save"},
          "lookAlikes": [
            {"tag": "a", "classes": ["x", "y"]},
            {"tag": "b"}
          ]
        }
      ]
    },
    {
      "locator": "Locator(` + "`" + `ul > li:has-text(\"a, [b]: {c}\")` + "`" + `)",
      "prints": [
        {
          "calls": ["Click#1"],
          "page": {},
          "element": {"tag": "button", "role": "button", "name": "Save", "text": "Save"}
        }
      ]
    }
  ]
}
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if b.Entries[1].Absent[0] != "Count#2" {
		t.Error("saving reordered the caller's baseline")
	}
}

func TestNamesArePortableAndDistinct(t *testing.T) {
	s := newStore(t)
	long := "TestLong/" + strings.Repeat("très long ", 500)
	var tests []TestID
	for _, name := range []string{"", "TestA", "Testa", "TestA/b", "TestA--b", "TestA/b#01", "con", "../../x", `a\b:*?"<>|. `, "Test/日本語", "Test/\xff\x00", long + "1", long + "2"} {
		tests = append(tests, id(name))
	}
	for _, pkg := range []string{".", "E2E", "e2e/sub", "../out", "/abs", "aux/nul.x", "v1.2", "v1_2"} {
		tests = append(tests, TestID{pkg, "TestA"})
	}
	folded := map[string]bool{}
	for _, test := range tests {
		file := baselinePath(test)
		if err := module.CheckFilePath(file); err != nil || len(path.Base(file)) > 80 || folded[strings.ToLower(file)] {
			t.Errorf("%.40q gets the name %q: %v", test, file, err)
		}
		folded[strings.ToLower(file)] = true
		must(t, s.SaveBaseline(baseline(test, "#a")))
		if len(get(s.Baseline(test))(t).Entries) != 1 {
			t.Errorf("%.40q does not read back", test)
		}
	}
	if all := get(s.Baselines())(t); len(all) != len(tests) {
		t.Errorf("%d baselines, want %d", len(all), len(tests))
	}
}

func TestEqualBaselineIsLeftUntouched(t *testing.T) {
	s, file := newStore(t), baselinePath(id("TestA"))
	must(t, s.SaveBaseline(baseline(id("TestA"), "#a", "#b")))
	clean := get(s.Baseline(id("TestA")))(t)
	checkedOut := asOnWindows(content(t, s, file))
	overwrite(t, s, file, checkedOut)

	if got := get(s.Baseline(id("TestA")))(t); !reflect.DeepEqual(got, clean) {
		t.Errorf("with a BOM and CRLF it reads as %v", got)
	}
	must(t, s.SaveBaseline(baseline(id("TestA"), "#b", "#a")))
	if content(t, s, file) != checkedOut {
		t.Error("the file was rewritten")
	}
	must(t, s.SaveBaseline(baseline(id("TestA"))))
	if _, err := os.Stat(s.path(file)); err == nil {
		t.Error("an empty baseline still has a file")
	}
}

func TestReadingMakesNoFolder(t *testing.T) {
	s := newStore(t)
	s.NewLog(nil)
	must(t, s.Check())
	if got := get(s.Baseline(id("TestA")))(t); got.TestID != id("TestA") || got.Entries != nil {
		t.Errorf("got %v", got)
	}
	if _, err := os.Stat(s.Dir); err == nil {
		t.Error("the sidecar exists")
	}
}

func TestGitSeesOnlyWhatIsMeantToBeCommitted(t *testing.T) {
	s := newStore(t)
	must(t, s.SaveBaseline(baseline(id("TestA"), "#a")))
	decision := Decision{Locator: "x", Element: button("Save")}
	must(t, s.Decide(decision))
	play(t, s.NewLog(nil), "TestA", Passed)
	get(s.SaveShot("a", []byte("jpeg")))(t)
	for _, file := range []string{"config.toml", "shim/a.go", "cache/a", "backups/1/a.go", "baseline/healfix-1.tmp"} {
		must(t, s.write(file, nil))
	}
	must(t, exec.Command("git", "-C", s.Dir, "init", "-q", "..").Run())
	got := strings.Fields(string(get(exec.Command("git", "-C", s.Dir, "ls-files", "-o", "--exclude-standard").Output())(t)))
	if want := []string{".gitignore", baselinePath(id("TestA")), "config.toml", decision.path(), "shim/a.go"}; !reflect.DeepEqual(got, want) {
		t.Errorf("git sees %q, want %q", got, want)
	}
}
