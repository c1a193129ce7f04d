package vetdriver

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/progress"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

// A Driver holds what the command line asks for.
type Driver struct {
	Analyzers []*analysis.Analyzer
	Tags      []string
	// Fix makes the suggested edits; with Diff, it only shows them.
	Fix, Diff, JSON bool
}

// Run checks the packages or files that args name, and reports whether anything is left to do in them.
func (d Driver) Run(args []string) (found bool, err error) {
	dir, err := os.Getwd()
	if err != nil {
		return false, err
	}
	jobs, err := jobsFor(dir, args, d.Tags)
	if err != nil {
		return false, err
	}
	var all outcome
	for _, j := range jobs {
		if err := d.do(j, &all); err != nil {
			return false, err
		}
	}
	if d.Diff {
		_, err := fmt.Print(patch.Diff(dir, all.changes))
		return len(all.changes) > 0, err
	}
	if err := apply(dir, all.changes); err != nil {
		return false, err
	}
	if d.JSON {
		return len(all.findings) > 0, printJSON(os.Stdout, all.findings)
	}
	return len(all.findings) > 0, printText(os.Stdout, dir, all.findings)
}

// An outcome holds the changes to make, and the findings that they leave.
type outcome struct {
	findings []Finding
	changes  []patch.Change
}

func (d Driver) do(j job, all *outcome) error {
	done := func() {}
	defer func() { done() }()
	step := func(text string) {
		done()
		done = progress.Show(os.Stderr, "healvet: "+text+"...")
	}
	step("listing packages")
	p, err := j.list(d.Analyzers)
	if p == nil || len(p.targets) == 0 {
		// A hidden suite is the better explanation of "no packages".
		if hidden := j.checkUnseen(); hidden != nil {
			return hidden
		}
		return err
	}
	if err != nil {
		return err
	}
	step("compiling imports")
	if err := p.compileImports(); err != nil {
		return err
	}
	for i, pkg := range p.targets {
		step(fmt.Sprintf("checking package %d of %d", i+1, len(p.targets)))
		c, err := p.check(pkg)
		if err != nil {
			return err
		}
		findings, err := c.analyze(d.Analyzers, false)
		if err != nil {
			return err
		}
		if j.files != nil {
			findings = slices.DeleteFunc(findings, func(f Finding) bool { return !slices.Contains(j.files, patch.Resolve(f.Start.Filename)) })
		}
		var changes []patch.Change
		if d.Fix {
			if changes, findings, err = c.fix(findings); err != nil {
				return err
			}
		}
		all.findings, all.changes = append(all.findings, findings...), append(all.changes, changes...)
	}
	return nil
}

// apply writes the changes as healfix apply does, so that healfix undo takes them back.
func apply(dir string, changes []patch.Change) error {
	byModule := map[string][]patch.Change{}
	for _, change := range changes {
		root, err := settings.ModuleRoot(filepath.Dir(change.File))
		if err != nil {
			return err
		}
		byModule[root] = append(byModule[root], change)
	}
	for _, root := range slices.Sorted(maps.Keys(byModule)) {
		config, err := settings.Load(root)
		if err != nil {
			return err
		}
		if _, err := patch.Apply(sidecar.Open(root, config.Dir), byModule[root]); err != nil {
			return err
		}
		for _, change := range byModule[root] {
			fmt.Fprintln(os.Stderr, "healvet: fixed", relative(dir, change.File))
		}
	}
	return nil
}
