package sidecar

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func replace(old, with string) func(string) string {
	return func(text string) string { return strings.Replace(text, old, with, 1) }
}

func TestDamagedBaselineIsNamedAndNeverOverwritten(t *testing.T) {
	for name, c := range map[string]struct {
		damage func(string) string
		want   string
	}{
		"empty":       {func(string) string { return "" }, ":1: damaged: the JSON is cut short; restore the file from git"},
		"truncated":   {func(text string) string { return text[:strings.Index(text, "locator")] }, ":7: damaged: the JSON is cut short"},
		"syntax":      {replace(`"e2e",`, `"e2e",,`), ":3: damaged: invalid character"},
		"type":        {replace(`["Click#1"]`, `7`), `:10: damaged: unexpected number for "calls"`},
		"unknown key": {replace(`"prints"`, `"prnts"`), `:8: damaged: unknown field "prnts"`},
		"doubled":     {func(text string) string { return text + text }, ":18: damaged: text follows"},
		"null":        {func(string) string { return "null" }, ":1: the format version is missing"},
		"Latin-1":     {replace("Save", "Sav\xe9"), ":12: the text is not UTF-8"},
		"misplaced":   {replace("TestA", "TestB"), "which belongs in " + baselinePath(id("TestB"))},
		"newer":       {replace(`"version": 1`, `"novel": [], "version": 2`), ":1: a newer healfix wrote this file (format 2; this one reads 1); update healfix"},
		"conflict":    {replace(`      "locator"`, "<<<<<<< HEAD\n=======\n>>>>>>> b\n\"locator\""), ":7: git conflict markers; keep either side"},
	} {
		t.Run(name, func(t *testing.T) {
			s, file := newStore(t), baselinePath(id("TestA"))
			must(t, s.SaveBaseline(baseline(id("TestA"), "#a")))
			damaged := c.damage(content(t, s, file))
			for _, text := range []string{damaged, asOnWindows(damaged)} {
				overwrite(t, s, file, text)
				_, one := s.Baseline(id("TestA"))
				_, all := s.Baselines()
				for _, err := range []error{one, all, s.Check(), s.SaveBaseline(baseline(id("TestA"), "#b")), s.SaveBaseline(baseline(id("TestA")))} {
					wantError(t, err, s.path(file), c.want)
				}
				if content(t, s, file) != text {
					t.Error("the file was overwritten")
				}
			}
		})
	}
}

func TestDamagedDecisionIsNamed(t *testing.T) {
	s, d := newStore(t), Decision{Locator: "x", Element: button("Save")}
	must(t, s.Decide(d))
	overwrite(t, s, d.path(), `{"version": 1}`)
	_, err := s.Decisions()
	for _, err := range []error{err, s.Check(), s.Decide(d), s.Undecide(d)} {
		wantError(t, err, s.path(d.path())+":1: damaged: it names no locator", "decide again")
	}
}

// sampleLog has a header, a begin, two events, uses and a verdict, a line each.
func sampleLog(t testing.TB) (s *Store, file, text string) {
	s = newStore(t)
	log := s.NewLog(nil)
	test := log.Begin(id("TestA"))
	must(t, test.Event(heal("#a")))
	must(t, test.Event(heal("#é")))
	must(t, test.End(PassedByHealing, manyUses(2)))
	return s, log.file, content(t, s, log.file)
}

func TestLogCutOffAnywhereLosesOnlyItsLastLine(t *testing.T) {
	s, file, text := sampleLog(t)
	byWholeLines := []string{"", "", "TestA:[]", "TestA:[#a]", "TestA:[#a #é]", "TestA:[#a #é]", "TestA:passed by healing[#a #é]"}
	for end := range len(text) {
		overwrite(t, s, file, text[:end])
		wantLatest(t, s, byWholeLines[strings.Count(text[:end+1], "\n")])
	}
}

func TestLogSavedOnWindowsReadsTheSame(t *testing.T) {
	s, file, text := sampleLog(t)
	clean := get(s.Latest())(t)
	overwrite(t, s, file, asOnWindows(text+"\n"))
	if got := get(s.Latest())(t); !reflect.DeepEqual(got, clean) {
		t.Errorf("got %+v", got)
	}
}

func TestDamagedLogIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		damage func(string) string
		want   string
	}{
		"not a log":       {func(string) string { return "hello" }, ":1: damaged"},
		"unended garbage": {func(text string) string { return text + "{]" }, ":7: damaged"},
		"no header":       {replace(`{"version":1}`+"\n", ""), ":1: damaged: unknown field"},
		"newer":           {replace(`"version":1`, `"version":7`), ":1: a newer healfix"},
		"half an event":   {replace(`"outcome":"healed"`, "\n"), ":4: damaged"},
		"inside an event": {replace(`"call":"Click"`, `"call":"Click`), ":3: damaged"},
		"outcome":         {replace(`"healed"`, `"heeled"`), `:3: damaged: unknown outcome "heeled"`},
		"no begin":        {replace(`{"test":1,"begin"`, `{"test":2,"begin"`), ":3: damaged: test 1 never began"},
		"index":           {replace(`"locator":1`, `"locator":9`), ":5: damaged: a use refers to"},
		"verdict":         {replace(`passed by healing`, `fine`), ":6: damaged: neither"},
		"conflict":        {replace(`{"test":1,"uses"`, "<<<<<<< HEAD\n{\"test\":1,\"uses\""), ":5: git conflict markers; delete the file"},
	} {
		t.Run(name, func(t *testing.T) {
			s, file, text := sampleLog(t)
			overwrite(t, s, file, c.damage(text))
			_, err := s.Latest()
			wantError(t, err, s.path(file)+c.want)
			play(t, s.NewLog(nil), "TestA", Passed)
			wantError(t, s.Check(), s.path(file)+c.want)
		})
	}
}

func TestFilesOverTheLimitAreRefusedUnread(t *testing.T) {
	s, log, _ := sampleLog(t)
	must(t, s.SaveBaseline(baseline(id("TestA"), "#a")))
	for file, limit := range map[string]int64{log: maxLogBytes, baselinePath(id("TestA")): maxFileBytes} {
		must(t, os.Truncate(s.path(file), limit+1))
		wantError(t, s.Check(), fmt.Sprintf("%s:1: the file is over the limit of %d MiB", s.path(file), limit>>20))
	}
	_, err := s.SaveShot("huge", make([]byte, maxFileBytes+1))
	wantError(t, err, "over the limit of 32 MiB")
}

func TestNoPathLeadsOutOfTheSidecar(t *testing.T) {
	s := newStore(t)
	file := get(s.SaveShot("../../x", []byte("jpeg")))(t)
	if found, ok := s.Shot("../../x"); !ok || found != file || string(get(s.ReadShot(file))(t)) != "jpeg" {
		t.Errorf("the screenshot %s does not read back", file)
	}
	outside := filepath.Join(s.Root, "private.jpg")
	must(t, os.WriteFile(outside, []byte("private"), 0o666))
	must(t, os.Symlink(outside, s.path("shots/link.jpg")))
	for _, file := range []string{"../private.jpg", "shots/../../private.jpg", `shots/..\..\private.jpg`, outside, "shots/link.jpg", ".gitignore", ""} {
		if data, err := s.ReadShot(file); err == nil {
			t.Errorf("%q reads as %q", file, data)
		}
	}
	must(t, os.Symlink(s.Root, s.path(baselineFolder)))
	wantError(t, s.SaveBaseline(baseline(id("TestA"), "#a")), "escapes")
	if entries := get(os.ReadDir(s.Root))(t); len(entries) != 2 {
		t.Errorf("the module now holds %v", entries)
	}
}

func FuzzLog(f *testing.F) {
	s, file, text := sampleLog(f)
	f.Add([]byte(text))
	f.Fuzz(func(t *testing.T, data []byte) {
		log, err := s.parseLog(file, data)
		if err == nil {
			for _, e := range latest(executionsOf([]*logIndex{log})) {
				_, loadErr := s.load(e)
				err = errors.Join(err, loadErr)
			}
		}
		wantNilOrFileError(t, err, data)
	})
}

func FuzzBaseline(f *testing.F) {
	s := newStore(f)
	f.Add(get(baseline(id("TestA"), `a[b="c\\"]`, "#d").encode())(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second baselineFile
		if err := s.decodeVersioned("baseline/a.json", 1, data, &first); err != nil {
			wantNilOrFileError(t, err, data)
			return
		}
		written := get(first.encode())(t)
		must(t, s.decodeVersioned("baseline/a.json", 1, written, &second))
		if again := get(second.encode())(t); string(again) != string(written) {
			t.Errorf("wrote %s\nand then %s", written, again)
		}
	})
}

func wantNilOrFileError(t *testing.T, err error, data []byte) {
	var named *FileError
	if err != nil && (!errors.As(err, &named) || named.Line < 1 || named.Line > strings.Count(string(data), "\n")+1) {
		t.Errorf("the error names no line of the file: %v", err)
	}
}
