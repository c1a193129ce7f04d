package patch

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/healfix/healfix/internal/sidecar"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// threeFiles writes a.go, b.go and c.go, and returns a change to each.
func threeFiles(t *testing.T, root string) (changes []Change) {
	for _, name := range []string{"a.go", "b.go", "c.go"} {
		changes = append(changes, Change{File: filepath.Join(root, name), Before: []byte("old " + name), After: []byte("new " + name)})
		check(t, os.WriteFile(filepath.Join(root, name), []byte("old "+name), 0o644))
	}
	return changes
}

// expectFiles demands that the folder holds the three files in one state, and nothing else but the sidecar.
func expectFiles(t *testing.T, root, state string) {
	t.Helper()
	entries, err := os.ReadDir(root)
	check(t, err)
	got, want := map[string]string{}, map[string]string{"a.go": state + " a.go", "b.go": state + " b.go", "c.go": state + " c.go"}
	for _, entry := range entries {
		if content, err := os.ReadFile(filepath.Join(root, entry.Name())); err == nil {
			got[entry.Name()] = string(content)
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("files = %q, want %q", got, want)
	}
}

func newStore(t *testing.T) *sidecar.Store { return sidecar.Open(Resolve(t.TempDir()), ".healfix") }

func TestApplyAndUndoKeepModesAndLinks(t *testing.T) {
	store := newStore(t)
	changes := threeFiles(t, store.Root)
	target := filepath.Join(store.Root, "real", "b.go")
	check(t, errors.Join(os.Chmod(changes[0].File, 0o751), os.Mkdir(filepath.Dir(target), 0o777), os.Rename(changes[1].File, target), os.Symlink(target, changes[1].File)))
	expect := func(state string) {
		expectFiles(t, store.Root, state)
		a, _ := os.Lstat(changes[0].File)
		b, _ := os.Lstat(changes[1].File)
		if a.Mode() != 0o751 || b.Mode()&fs.ModeSymlink == 0 {
			t.Errorf("%s: the modes are %v and %v", state, a.Mode(), b.Mode())
		}
	}
	_, err := Apply(store, changes)
	check(t, err)
	expect("new")
	_, err = Undo(store, "")
	check(t, err)
	expect("old")
	if _, err := Undo(store, ""); !errors.Is(err, ErrNoBackup) {
		t.Errorf("a second undo: %v", err)
	}
}

func TestUndoKeepsLaterEdits(t *testing.T) {
	store := newStore(t)
	changes := threeFiles(t, store.Root)
	_, err := Apply(store, changes)
	check(t, errors.Join(err, os.WriteFile(changes[2].File, []byte("mine"), 0o644)))
	if _, err := Undo(store, ""); err == nil || !strings.Contains(err.Error(), "edited since healfix wrote it") {
		t.Fatalf("err = %v", err)
	}
	check(t, os.WriteFile(changes[2].File, changes[2].After, 0o644))
	expectFiles(t, store.Root, "new")
}

func TestApplyWritesNothingIfOneChangeIsRefused(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "x.go")
	check(t, os.WriteFile(outside, []byte("x"), 0o644))
	for want, spoil := range map[string]func(*Change){
		"has changed since it was read": func(c *Change) { c.Before = []byte("older") },
		"is outside the module":         func(c *Change) { c.File, c.Before = outside, []byte("x") },
		"is vendored":                   func(c *Change) { c.File, c.Before = filepath.Join(c.File, "../vendor/x/x.go"), nil },
	} {
		store := newStore(t)
		changes := threeFiles(t, store.Root)
		spoil(&changes[2])
		if _, err := Apply(store, changes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
		expectFiles(t, store.Root, "old")
	}
}

// A sidecar may come from someone else's commit, and any command would finish its journal.
func TestForeignBackupWritesNoVendoredOrGitFile(t *testing.T) {
	for _, name := range []string{"vendor/x/x.go", ".git/commondir"} {
		store := newStore(t)
		file := filepath.Join(store.Root, name)
		b, _, err := openBackups(store)
		check(t, err)
		id, err := b.save([]Change{{File: file, Before: []byte("planted")}})
		check(t, err)
		check(t, os.WriteFile(b.journal(id), nil, 0o600))
		b.close()
		if _, err := Recover(store); err == nil || !strings.Contains(err.Error(), file) {
			t.Errorf("err = %v, want a refusal of %s", err, name)
		}
		if _, err := os.Stat(file); err == nil {
			t.Errorf("%s was written", name)
		}
	}
}

// TestFullDisk lets the disk fill up at each write in turn.
func TestFullDisk(t *testing.T) {
	t.Cleanup(func() { writeFile = writeSynced })
	for room := 0; ; room++ {
		store, left := newStore(t), room
		writeFile = func(path string, content []byte, mode fs.FileMode) error {
			if left--; left < 0 {
				return errors.Join(writeSynced(path, content[:len(content)/2], mode), syscall.ENOSPC)
			}
			return writeSynced(path, content, mode)
		}
		_, err := Apply(store, threeFiles(t, store.Root))
		if err == nil {
			if expectFiles(t, store.Root, "new"); room < 6 {
				t.Errorf("%d writes were enough for three files and their backups", room)
			}
			return
		}
		if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), "no file was changed") {
			t.Errorf("room for %d writes: %v", room, err)
		}
		expectFiles(t, store.Root, "old")
		if _, err := Undo(store, ""); !errors.Is(err, ErrNoBackup) {
			t.Errorf("room for %d writes: undo: %v", room, err)
		}
	}
}

func TestFailedRenameIsRolledBack(t *testing.T) {
	t.Cleanup(func() { rename = os.Rename })
	rename = func(from, to string) error {
		if filepath.Base(to) == "c.go" {
			return fs.ErrPermission
		}
		return os.Rename(from, to)
	}
	store := newStore(t)
	if _, err := Apply(store, threeFiles(t, store.Root)); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("err = %v", err)
	}
	expectFiles(t, store.Root, "old")
}

func TestKilledApplyIsRolledBack(t *testing.T) {
	const variable = "PATCH_TEST_DIE_IN"
	if root := os.Getenv(variable); root != "" {
		rename = func(from, to string) error {
			self, err := os.FindProcess(os.Getpid())
			if filepath.Base(to) == "b.go" {
				check(t, errors.Join(err, self.Kill()))
				select {}
			}
			return os.Rename(from, to)
		}
		_, err := Apply(sidecar.Open(root, ".healfix"), threeFiles(t, root))
		t.Fatal("survived: ", err)
	}
	store := newStore(t)
	child := exec.Command(os.Args[0], "-test.run=^TestKilledApplyIsRolledBack$")
	child.Env = append(os.Environ(), variable+"="+store.Root)
	out, _ := child.CombinedOutput()
	if a, _ := os.ReadFile(filepath.Join(store.Root, "a.go")); string(a) != "new a.go" || len(out) > 0 {
		t.Fatalf("the child did not die midway: a.go is %q\n%s", a, out)
	}
	if restored, err := Recover(store); err != nil || len(restored) != 1 {
		t.Errorf("restored %q: %v", restored, err)
	}
	expectFiles(t, store.Root, "old")
}

func TestPruneKeepsTheNewest(t *testing.T) {
	store := newStore(t)
	for range 3 {
		_, err := Apply(store, threeFiles(t, store.Root))
		check(t, err)
	}
	if removed, err := Prune(store, 1, 0, false); removed != 2 || err != nil {
		t.Errorf("removed %d: %v", removed, err)
	}
	_, err := Undo(store, "")
	check(t, err)
	expectFiles(t, store.Root, "old")
}
