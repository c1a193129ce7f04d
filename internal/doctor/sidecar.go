package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/healfix/healfix/internal/sidecar"
)

func checkSidecar(root, dir string) Finding {
	const subject = "sidecar"
	store := sidecar.Open(root, dir)
	if err := store.Check(); err != nil {
		return Finding{Fail, subject, err.Error(), ""}
	}
	baselines, err := store.Baselines()
	if err != nil {
		return Finding{Fail, subject, err.Error(), ""}
	}
	if err := tryWriting(store.Dir); err != nil {
		return Finding{Note, subject, "nothing can be recorded: " + err.Error(), "make it writable, or name a writable copy in HEALFIX_DIR"}
	}
	if len(baselines) == 0 {
		return Finding{Note, subject, store.Dir + " has no baseline yet", `run "healfix test ./..." while the tests pass, and commit the folder`}
	}
	if rule, err := output(root, "git", "check-ignore", "--verbose", store.Dir); err == nil {
		return Finding{Note, subject, "git ignores it, so other checkouts have no baseline: " + string(rule), "remove that rule, and commit the folder"}
	}
	return Finding{OK, subject, fmt.Sprintf("%s, tests with a baseline: %d", store.Dir, len(baselines)), ""}
}

// tryWriting tries a file in a folder or, if that is yet to be made, in the nearest one above it.
func tryWriting(dir string) error {
	file, err := os.CreateTemp(dir, ".doctor")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return tryWriting(parent)
	}
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}
