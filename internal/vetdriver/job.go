package vetdriver

import (
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/unseen"
)

// A job is one load of packages: one module or workspace, one set of tags.
type job struct {
	dir            string
	tags, patterns []string
	// files, if set, are the only ones whose findings count. Their symbolic links are followed.
	files []string
}

// jobsFor reads the arguments, which are all package patterns or all Go files.
// A file brings its own module and tags, so that a commit hook needs no settings.
func jobsFor(dir string, args, tags []string) (jobs []job, err error) {
	isFile := func(arg string) bool {
		info, err := os.Stat(arg)
		return filepath.Ext(arg) == ".go" && (err != nil || !info.IsDir()) && !strings.Contains(arg, "...")
	}
	if !slices.ContainsFunc(args, isFile) {
		if len(args) == 0 {
			args = []string{"."}
		}
		return []job{{dir: dir, tags: tags, patterns: args}}, nil
	}
	tags = unseen.Effective(tags)
	for _, arg := range args {
		if !isFile(arg) {
			return nil, errors.New("name either packages or Go files, not both")
		}
		if _, err := os.Stat(arg); err != nil {
			return nil, err
		}
		file, err := filepath.Abs(arg)
		if err != nil {
			return nil, err
		}
		root, err := settings.ModuleRoot(filepath.Dir(file))
		needed, builds := unseen.Tags(file, tags)
		if err != nil || !builds {
			// A commit may hold files for other platforms, which must not block it.
			fmt.Fprintf(os.Stderr, "healvet: skipped %s, which the go command does not build here\n", arg)
			continue
		}
		i := slices.IndexFunc(jobs, func(j job) bool { return j.dir == root && slices.Equal(j.tags, needed) })
		if i < 0 {
			i, jobs = len(jobs), append(jobs, job{dir: root, tags: needed})
		}
		jobs[i].files = append(jobs[i].files, patch.Resolve(file))
		if !slices.Contains(jobs[i].patterns, filepath.Dir(file)) {
			jobs[i].patterns = append(jobs[i].patterns, filepath.Dir(file))
		}
	}
	return jobs, nil
}

// checkUnseen looks for a hidden suite where the job's patterns point.
func (j job) checkUnseen() error {
	if j.files != nil {
		return nil
	}
	for _, pattern := range j.patterns {
		dir := j.dir
		if folder, _, _ := strings.Cut(pattern, "..."); filepath.IsAbs(folder) {
			dir = folder
		} else if build.IsLocalImport(filepath.ToSlash(folder)) {
			dir = filepath.Join(dir, folder)
		}
		if err := unseen.Check(dir, j.tags); err != nil {
			return err
		}
	}
	return nil
}
