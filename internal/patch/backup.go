package patch

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/healfix/healfix/internal/sidecar"
)

const (
	manifestVersion = 1
	manifestName    = "manifest.json"
	// The journal is a file in a backup's folder. While it is there, the backup is to be restored.
	journalName = "journal"
	idLayout    = "20060102-150405.000000"
)

var idPattern = regexp.MustCompile(`^\d{8}-\d{6}\.\d{6}$`)

// A manifest is written last; a folder without one was never used.
type manifest struct {
	Version int         `json:"version"`
	Files   []savedFile `json:"files"`
}

type savedFile struct {
	// Path is a slash path relative to the module root.
	Path string `json:"path"`
	// Before and After are digests of the content; Before is empty for a file that was created.
	Before string `json:"before,omitempty"`
	After  string `json:"after"`
}

// backups is the locked folder of a module's backups, one folder each.
type backups struct {
	root, dir string
	bounds    Bounds
	lock      *flock.Flock
}

func backupsDir(store *sidecar.Store) string { return filepath.Join(store.Dir, "backups") }

// openBackups waits for any other healfix that is writing, and rolls back what a killed one left half done.
func openBackups(store *sidecar.Store) (b *backups, restored []string, err error) {
	b = &backups{root: Resolve(store.Root), dir: backupsDir(store)}
	if b.bounds, err = BoundsOf(store.Root); err != nil {
		return nil, nil, err
	}
	if err := os.MkdirAll(b.dir, 0o777); err != nil {
		return nil, nil, err
	}
	// The sidecar's own .gitignore may not be there yet, as under healfix init.
	if err := os.WriteFile(filepath.Join(b.dir, ".gitignore"), []byte("*\n"), 0o666); err != nil {
		return nil, nil, err
	}
	b.lock = flock.New(filepath.Join(b.dir, "lock"))
	if err := b.lock.Lock(); err != nil {
		return nil, nil, err
	}
	if restored, err = b.recover(); err != nil {
		b.close()
		return nil, nil, err
	}
	return b, restored, nil
}

func (b *backups) close() { _ = b.lock.Unlock() } // the process's end unlocks too

// listBackups returns the ids of the folders that hold the named file, oldest first.
func listBackups(dir, holding string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var ids []string
	for _, entry := range entries {
		if _, err := os.Stat(filepath.Join(dir, entry.Name(), holding)); err == nil && idPattern.MatchString(entry.Name()) {
			ids = append(ids, entry.Name())
		}
	}
	return ids, err
}

func (b *backups) save(changes []Change) (id string, err error) {
	if id, err = b.nextID(); err != nil {
		return "", err
	}
	if err := os.Mkdir(filepath.Join(b.dir, id), 0o700); err != nil {
		return "", err
	}
	saved := manifest{Version: manifestVersion}
	for i, change := range changes {
		file := savedFile{Path: Relative(b.root, change.File), Before: digest(change.Before), After: digest(change.After)}
		saved.Files = append(saved.Files, file)
		if change.Before != nil && err == nil {
			err = writeFile(b.copyName(id, i, file), change.Before, 0o600)
		}
	}
	if err == nil {
		content, _ := json.MarshalIndent(saved, "", "  ") // strings and numbers always marshal
		err = sidecar.WriteAtomic(filepath.Join(b.dir, id, manifestName), content, 0o600)
	}
	if err != nil {
		return "", errors.Join(err, b.remove(id))
	}
	return id, nil
}

// nextID sorts after every other, even if the clock has been set back.
func (b *backups) nextID() (string, error) {
	ids, err := listBackups(b.dir, ".")
	next := time.Now().UTC()
	if len(ids) > 0 && next.Format(idLayout) <= slices.Max(ids) {
		next = madeAt(slices.Max(ids)).Add(time.Microsecond)
	}
	return next.Format(idLayout), err
}

func madeAt(id string) time.Time {
	made, _ := time.Parse(idLayout, id) // an impossible date counts as long ago
	return made
}

func (b *backups) copyName(id string, index int, file savedFile) string {
	return filepath.Join(b.dir, id, fmt.Sprintf("%d-%s.orig", index+1, filepath.Base(file.Path)))
}

// reversal returns the changes that restore a backup, and the files that someone has edited since.
func (b *backups) reversal(id string) (changes []Change, edited []string, err error) {
	path := filepath.Join(b.dir, id, manifestName)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	var saved manifest
	if err := json.Unmarshal(content, &saved); err != nil {
		return nil, nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if saved.Version != manifestVersion {
		return nil, nil, fmt.Errorf("%s has version %d, and this healfix reads version %d", path, saved.Version, manifestVersion)
	}
	for i, file := range saved.Files {
		change := Change{File: filepath.FromSlash(file.Path)}
		if !filepath.IsAbs(change.File) {
			change.File = filepath.Join(b.root, change.File)
		}
		change.File = Resolve(change.File)
		if err := b.bounds.Writable(change.File); err != nil {
			return nil, nil, err
		}
		_ = os.Remove(stagedName(change.File)) // there only after a kill
		if change.Before, err = read(change.File); err != nil {
			return nil, nil, err
		}
		if change.After, err = read(b.copyName(id, i, file)); err != nil {
			return nil, nil, err
		}
		switch now := digest(change.Before); {
		case digest(change.After) != file.Before:
			return nil, nil, fmt.Errorf("%s is damaged", b.copyName(id, i, file))
		case now == file.After:
			changes = append(changes, change)
		case now != file.Before:
			edited = append(edited, change.File)
		}
	}
	return changes, edited, nil
}

// remove takes the journal first and the manifest next, so that a kill never leaves half a backup in use.
func (b *backups) remove(id string) error {
	for _, name := range []string{journalName, manifestName, "."} {
		if err := os.RemoveAll(filepath.Join(b.dir, id, name)); err != nil {
			return err
		}
	}
	return nil
}

func digest(content []byte) string {
	if content == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

// Prune removes the backups that are neither among the newest keep nor younger than olderThan.
func Prune(store *sidecar.Store, keep int, olderThan time.Duration, dryRun bool) (removed int, err error) {
	ids, err := listBackups(backupsDir(store), ".")
	if err != nil {
		return 0, err
	}
	ids = slices.DeleteFunc(ids[:len(ids)-min(max(keep, 0), len(ids))], func(id string) bool {
		return olderThan > 0 && time.Since(madeAt(id)) < olderThan
	})
	if dryRun || len(ids) == 0 {
		return len(ids), nil
	}
	b, _, err := openBackups(store)
	if err != nil {
		return 0, err
	}
	defer b.close()
	for i, id := range ids {
		if err := b.remove(id); err != nil {
			return i, err
		}
	}
	return len(ids), nil
}
