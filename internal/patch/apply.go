package patch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/sidecar"
)

// ErrNoBackup is Undo's error when there is nothing to undo.
var ErrNoBackup = errors.New("there is nothing to undo")

// Apply backs the files up and writes the changes, all or none. It refuses a file that is not [Bounds.Writable],
// or that no longer holds its Before. With nothing to write it makes no backup, and the id is empty.
func Apply(store *sidecar.Store, changes []Change) (backupID string, err error) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return same(c.Before, c.After) })
	if len(changes) == 0 {
		return "", nil
	}
	b, _, err := openBackups(store)
	if err != nil {
		return "", untouched(err)
	}
	defer b.close()
	for i := range changes {
		changes[i].File = Resolve(changes[i].File)
		if err := b.bounds.Writable(changes[i].File); err != nil {
			return "", untouched(err)
		}
	}
	id, err := b.save(changes)
	if err != nil {
		return "", untouched(err)
	}
	begun, err := b.journalled(id, changes)
	if err == nil {
		return id, os.Remove(b.journal(id))
	}
	if !begun {
		return "", errors.Join(untouched(err), b.remove(id))
	}
	if _, failure := b.recover(); failure != nil {
		return "", errors.Join(err, failure)
	}
	return "", untouched(err)
}

func untouched(err error) error { return fmt.Errorf("%w; no file was changed", err) }

// Undo restores the files of a backup, the newest for an empty id, and then drops it.
// If any of them has been edited since, it restores none.
func Undo(store *sidecar.Store, backupID string) (files []string, err error) {
	if ids, err := listBackups(backupsDir(store), manifestName); len(ids) == 0 {
		return nil, errors.Join(err, ErrNoBackup)
	}
	b, restored, err := openBackups(store)
	if err != nil {
		return nil, err
	}
	defer b.close()
	if len(restored) > 0 && backupID == "" {
		return restored, nil // the interrupted write was the newest
	}
	ids, err := listBackups(b.dir, manifestName)
	switch {
	case len(ids) == 0:
		return nil, errors.Join(err, ErrNoBackup)
	case backupID == "":
		backupID = ids[len(ids)-1]
	case !slices.Contains(ids, backupID):
		return nil, fmt.Errorf("there is no backup %q; there are %s", backupID, strings.Join(ids, ", "))
	}
	changes, edited, err := b.reversal(backupID)
	if err != nil {
		return nil, untouched(err)
	}
	if len(edited) > 0 {
		return nil, untouched(b.editedSince(backupID, edited))
	}
	if begun, err := b.journalled(backupID, changes); err != nil && begun {
		return nil, err
	} else if err != nil {
		return nil, errors.Join(untouched(err), os.RemoveAll(b.journal(backupID)))
	}
	return names(changes), b.remove(backupID)
}

// Recover restores the files that a killed Apply or Undo left half done, and returns them. Mostly it only reads.
func Recover(store *sidecar.Store) (files []string, err error) {
	if ids, err := listBackups(backupsDir(store), journalName); len(ids) == 0 {
		return nil, err
	}
	b, files, err := openBackups(store)
	if err == nil {
		b.close()
	}
	return files, err
}

func (b *backups) journal(id string) string { return filepath.Join(b.dir, id, journalName) }

func (b *backups) journalled(id string, changes []Change) (begun bool, err error) {
	if err := writeFile(b.journal(id), nil, 0o600); err != nil {
		return false, err
	}
	return replace(changes)
}

func (b *backups) recover() (files []string, err error) {
	ids, err := listBackups(b.dir, journalName)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		changes, edited, err := b.reversal(id)
		if err == nil {
			_, err = replace(changes)
		}
		if err == nil && len(edited) > 0 {
			// Said once; the backup stays for the user to compare with.
			err = errors.Join(b.editedSince(id, edited), os.Remove(b.journal(id)))
		}
		if err == nil {
			err = b.remove(id)
		}
		if err != nil {
			return nil, fmt.Errorf("rolling back an interrupted write: %w", err)
		}
		files = append(files, names(changes)...)
	}
	return files, nil
}

func (b *backups) editedSince(id string, files []string) error {
	return fmt.Errorf("edited since healfix wrote it: %s (the originals are in %s)", strings.Join(files, ", "), filepath.Join(b.dir, id))
}

func names(changes []Change) []string {
	files := make([]string, len(changes))
	for i, change := range changes {
		files[i] = change.File
	}
	return files
}
