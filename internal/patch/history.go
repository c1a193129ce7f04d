package patch

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A History is a row of commits that are not yet on the branch. They hold the given changes and nothing else,
// whatever else is staged or edited, even in the same files.
type History struct {
	// dir is the top of the work tree. scratch holds the index of the commits.
	dir, scratch string
	start, tip   string
	sign         bool
	// files holds the latest change to each file, by its path in git.
	files map[string]Change
}

// NewHistory starts at the HEAD of the work tree that holds dir.
func NewHistory(dir string) (h *History, err error) {
	h = &History{dir: dir, files: map[string]Change{}}
	if h.dir, err = h.line("rev-parse", "--show-toplevel"); err != nil {
		return nil, err
	}
	if h.start, err = h.line("rev-parse", "--verify", "HEAD"); err != nil {
		return nil, fmt.Errorf("there is no commit to build on: %w", err)
	}
	if _, err := h.line("rev-parse", "--quiet", "--verify", "MERGE_HEAD"); err == nil {
		return nil, errors.New("a merge is under way; finish it first")
	}
	sign, _ := h.line("config", "--type=bool", "commit.gpgSign") // fails where it is not set
	h.tip, h.sign = h.start, sign == "true"
	if h.scratch, err = os.MkdirTemp("", "healfix-"); err != nil {
		return nil, err
	}
	if _, err := h.git(h.index(), nil, "read-tree", h.start); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

// Close drops the scratch files.
func (h *History) Close() { _ = os.RemoveAll(h.scratch) } // the system clears its temporary folder anyway

func (h *History) index() string { return filepath.Join(h.scratch, "index") }

// Commit adds a commit. Each change leads from its file as it was at the start to the file as of this commit.
func (h *History) Commit(message string, changes []Change) error {
	var entries []byte
	for _, change := range changes {
		path := Relative(Resolve(h.dir), Resolve(change.File))
		listed, err := h.line("ls-tree", h.start, "--", path)
		if err != nil {
			return err
		}
		if listed == "" {
			return fmt.Errorf("%s is not committed yet", path)
		}
		fields := strings.Fields(listed) // mode, type, blob
		entry, err := h.merged(path, fields[0], fields[2], change)
		if err != nil {
			return err
		}
		entries, h.files[path] = append(entries, entry...), change
	}
	if _, err := h.git(h.index(), entries, "update-index", "-z", "--index-info"); err != nil {
		return err
	}
	tree, err := h.git(h.index(), nil, "write-tree")
	if err != nil {
		return err
	}
	args := []string{"commit-tree", "-p", h.tip, "-m", message, strings.TrimSpace(tree)}
	if h.sign {
		args = append(args, "-S")
	}
	h.tip, err = h.line(args...)
	return err
}

// Publish moves the branch, unless someone else has, and brings the user's index along.
func (h *History) Publish() error {
	var entries []byte
	for _, path := range slices.Sorted(maps.Keys(h.files)) {
		listed, err := h.line("ls-files", "--stage", "--", path)
		if err != nil {
			return err
		}
		if fields := strings.Fields(listed); len(fields) > 0 { // mode, blob, stage
			entry, err := h.merged(path, fields[0], fields[1], h.files[path])
			if err != nil {
				return err
			}
			entries = append(entries, entry...)
		}
	}
	if _, err := h.line("update-ref", "-m", "healfix apply", "HEAD", h.tip, h.start); err != nil {
		return err
	}
	if _, err := h.git("", entries, "update-index", "-z", "--index-info"); err != nil {
		_, failure := h.line("update-ref", "HEAD", h.start, h.tip)
		return errors.Join(err, failure)
	}
	return nil
}

// merged returns the index entry of a blob with a change made to it. Going through blobs lets git convert line ends.
func (h *History) merged(path, mode, blob string, change Change) (string, error) {
	blobs := []string{blob}
	for _, content := range [][]byte{change.Before, change.After} {
		id, err := h.git("", content, "hash-object", "-w", "--stdin", "--path", path)
		if err != nil {
			return "", err
		}
		blobs = append(blobs, strings.TrimSpace(id))
	}
	id := blobs[2]
	if blob != blobs[1] {
		args := []string{"merge-file", "--stdout", "--quiet"}
		for _, id := range blobs {
			content, err := h.git("", nil, "cat-file", "blob", id)
			args = append(args, filepath.Join(h.scratch, id))
			if err := errors.Join(err, os.WriteFile(filepath.Join(h.scratch, id), []byte(content), 0o600)); err != nil {
				return "", err
			}
		}
		content, err := h.git("", nil, args...)
		if err != nil {
			return "", fmt.Errorf("%s has other changes on or beside the lines of a fix; commit or stash them first", path)
		}
		if id, err = h.git("", []byte(content), "hash-object", "-w", "--stdin", "--no-filters"); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%s %s\t%s\x00", mode, strings.TrimSpace(id), path), nil
}

func (h *History) line(args ...string) (string, error) {
	out, err := h.git("", nil, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// git uses the user's own index if given none.
func (h *History) git(index string, input []byte, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"--literal-pathspecs"}, args...)...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stderr = h.dir, bytes.NewReader(input), &stderr
	if index != "" {
		cmd.Env = append(cmd.Environ(), "GIT_INDEX_FILE="+index)
	}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}
