package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const hookConfig = `repos:
  - repo: local
    hooks:
      - {id: healvet, name: healvet, entry: %q, language: system, types: [go], require_serial: true}
`

const hookRounds = 5

func vetTime(s suite) error {
	return s.inWorkshop(func(w *workshop) {
		healvet, config := filepath.Join(w.scratch, "healvet"), filepath.Join(w.scratch, "hook.yaml")
		stock, _ := w.run(nil, "go", "tool", "-n", "vet")
		cache := func(name string) []string { return []string{"GOCACHE=" + filepath.Join(w.scratch, name)} }
		_, plain := w.run(cache("plain"), "go", "vet", "-vettool="+strings.TrimSpace(stock), "-tags="+s.tags, s.pkg())
		_, ours := w.run(cache("ours"), "go", "vet", "-vettool="+healvet, "-tags="+s.tags, s.pkg())

		w.run(nil, "git", "init", "-q")
		file := filepath.Join(w.dir, s.file)
		source, err := os.ReadFile(file)
		w.err = errors.Join(w.err, err, os.WriteFile(config, fmt.Appendf(nil, hookConfig, healvet), 0o600))
		var hook []time.Duration
		for round := range hookRounds {
			w.err = errors.Join(w.err, os.WriteFile(file, fmt.Appendf(source, "\nvar _ = %d\n", round), 0o600))
			_, took := w.run(append(cache("ours"), "PRE_COMMIT_HOME="+filepath.Join(w.scratch, "pre-commit")), "pre-commit", "run", "--config", config, "--files", s.file)
			hook = append(hook, took)
		}
		if w.err == nil {
			ratioRow("`go vet -vettool=healvet` against `go vet`, cold", "1.2×", ours, plain)
			row("The pre-commit hook on one changed file, warm", "2 s", "%.2f s", median(hook).Seconds())
		}
	})
}
