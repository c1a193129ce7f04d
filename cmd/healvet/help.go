package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer"
)

const usage = `healvet reports healed, brittle, broken and flaky uses of playwright-go.

usage: healvet [flags] [packages | files]
       healvet help CHECK

A named file brings its own module and build tags. The exit status is 0 if
there is nothing to report, 1 for findings, and 2 if healvet could not check.

Examples:

	healvet -tags e2e ./...
	go vet -vettool=$(which healvet) -tags e2e ./...
	go fix -fixtool=$(which healvet) -tags e2e ./...

Flags:
`

// help explains the named checks, or else the command.
func help(flags *flag.FlagSet, names []string) error {
	checks := analyzer.All()
	for _, name := range names {
		i := slices.IndexFunc(checks, func(a *analysis.Analyzer) bool { return a.Name == name })
		if i < 0 {
			return fmt.Errorf("there is no check %q; \"healvet -h\" lists them", name)
		}
		fmt.Println(name, checks[i].Doc)
	}
	if len(names) > 0 {
		return nil
	}
	fmt.Print(usage)
	flags.SetOutput(os.Stdout)
	flags.PrintDefaults()
	fmt.Print("\nChecks (* is off until enabled):\n")
	for _, a := range checks {
		name := a.Name
		if analyzer.OptIn(name) {
			name += "*"
		}
		summary, _, _ := strings.Cut(a.Doc, "\n")
		fmt.Printf("  %-15s %s\n", name, summary)
	}
	return nil
}
