package instrument

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// A goTool runs the go command in one folder, as the user's own would run there.
type goTool struct {
	dir string
	env []string
	// loadFlags are the user's flags that decide which files make up a package.
	loadFlags []string

	vars struct{ GOFLAGS, GOMOD, GOMODCACHE, GOVERSION, GOWORK string }
}

func newGoTool(dir string, env, loadFlags []string) (*goTool, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	g := &goTool{dir: dir, env: env, loadFlags: loadFlags}
	out, err := g.output("env", "-json", "GOFLAGS", "GOMOD", "GOMODCACHE", "GOVERSION", "GOWORK")
	if err != nil {
		return nil, err
	}
	return g, json.Unmarshal(out, &g.vars)
}

func (g *goTool) command(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Dir = g.dir
	cmd.Env = append(cmd.Environ(), g.env...)
	return cmd
}

func (g *goTool) output(args ...string) ([]byte, error) {
	out, err := g.command(args...).Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return out, fmt.Errorf("go %s: %s", args[0], bytes.TrimSpace(failed.Stderr))
	}
	return out, err
}

// abs resolves a path as the go command does.
func (g *goTool) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(g.dir, path)
}

var goflag = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// defaults returns the flags in GOFLAGS, where quotes go round a whole flag.
func (g *goTool) defaults() CommandLine {
	words := goflag.FindAllString(g.vars.GOFLAGS, -1)
	for i, word := range words {
		if strings.ContainsAny(word[:1], `'"`) {
			words[i] = strings.Trim(word, word[:1])
		}
	}
	return Parse(words)
}

// downloaded reports whether dir lies in the module cache, whose files no overlay may replace.
func (g *goTool) downloaded(dir string) bool {
	rel, err := filepath.Rel(g.vars.GOMODCACHE, dir)
	return err == nil && filepath.IsLocal(rel)
}
