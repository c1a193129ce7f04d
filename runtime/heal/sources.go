package heal

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// sources tells the user's own files from everything else in a test binary.
type sources struct {
	root string
	// modules holds the folders of the main module, its workspace and its local replacements, by module path.
	modules map[string]string
}

var userSources = sync.OnceValue(func() sources { return findSources(moduleRoot(), os.Getenv("GOWORK")) })

var (
	moduleLine = regexp.MustCompile(`(?m)^\W*module\s+["\x60]?([^\s"\x60]+)`)
	// localFolder matches a line's last word, which in a use or a local replace directive is a folder.
	localFolder = regexp.MustCompile(`(?m)^(?:[^\n]*=>|\s*use\b)?[ \t]*(?:"([^"\n]+)"|([^\s"()]+))[ \t]*(?://.*)?\r?$`)
	// foreign matches a path below a module's folder that is still not the user's: vendored, or in a module cache.
	foreign = regexp.MustCompile(`^vendor/|@v\d[^/]*/`)
	// version is what -trimpath puts after the path of a replaced module.
	version = regexp.MustCompile(`^@v[^/]*`)
)

func findSources(root, gowork string) sources {
	s := sources{root, map[string]string{}}
	for dir := root; gowork == ""; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			gowork = filepath.Join(dir, "go.work")
		} else if dir == filepath.Dir(dir) {
			gowork = "off"
		}
	}
	s.addListed(filepath.Join(root, "go.mod"))
	if gowork != "off" {
		s.addListed(gowork)
	}
	s.add(root)
	return s
}

// addListed adds the modules whose folders a go.mod or go.work names. The go command has already vetted the file.
func (s sources) addListed(file string) {
	text, _ := os.ReadFile(file)
	for _, match := range localFolder.FindAllStringSubmatch(string(text), -1) {
		dir := filepath.FromSlash(match[1] + match[2])
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(filepath.Dir(file), dir)
		}
		s.add(dir)
	}
}

func (s sources) add(dir string) {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	if match := moduleLine.FindSubmatch(text); match != nil {
		s.modules[string(match[1])] = dir
	}
}

// relative returns a stack frame's file as a slash path from the module root, if it is the user's.
func (s sources) relative(file string) (string, bool) {
	if !filepath.IsAbs(file) {
		file = s.untrim(file)
	}
	own := false
	for _, dir := range s.modules {
		below, err := filepath.Rel(dir, file)
		if err != nil || !filepath.IsLocal(below) {
			continue
		}
		if foreign.MatchString(filepath.ToSlash(below)) {
			return "", false
		}
		own = true
	}
	relative, err := filepath.Rel(s.root, file)
	return filepath.ToSlash(relative), own && err == nil
}

// untrim finds the file that -trimpath wrote as a module path and the rest, or returns "".
func (s sources) untrim(file string) string {
	best, found := "", ""
	for module, dir := range s.modules {
		rest, ok := strings.CutPrefix(file, module)
		if rest = version.ReplaceAllString(rest, ""); ok && path.IsAbs(rest) && len(module) > len(best) {
			best, found = module, filepath.Join(dir, filepath.FromSlash(rest))
		}
	}
	return found
}
