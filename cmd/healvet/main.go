// Healvet reports healed, brittle, broken and flaky uses of playwright-go.
// It runs by itself, under go vet -vettool and under go fix -fixtool. Run "healvet -h" for its flags and checks.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/healfix/healfix/analyzer"
	"github.com/healfix/healfix/internal/unseen"
	"github.com/healfix/healfix/internal/vetdriver"
)

// Status 1 means findings; 2 that healvet could not do its job.
const (
	statusFindings = 1
	statusTrouble  = 2
)

func main() {
	found, err := run(os.Args[1:])
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, "healvet:", err)
		os.Exit(statusTrouble)
	case found:
		os.Exit(statusFindings)
	}
}

func run(args []string) (found bool, err error) {
	driver := vetdriver.Driver{Analyzers: analyzer.All()}
	var choice analyzer.Choice
	flags := flag.NewFlagSet("healvet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("tags", "build `tags`, separated by commas", appendWords(&driver.Tags))
	flags.Func("enable", "switch on these `checks`, separated by commas, or all", appendWords(&choice.Enable))
	flags.Func("disable", "switch off these `checks`, separated by commas, or all", appendWords(&choice.Disable))
	flags.Func("banned", "report selectors that match this `regexp`; may be repeated", func(pattern string) error {
		choice.Banned = append(choice.Banned, pattern)
		return nil
	})
	flags.BoolVar(&driver.JSON, "json", false, "print the findings as go vet -json does")
	flags.BoolVar(&driver.Fix, "fix", false, "make the suggested fixes, and print the findings that are left")
	flags.BoolVar(&driver.Diff, "diff", false, "print the suggested fixes as a diff, and write nothing")

	switch strings.Join(args, " ") {
	case "-V=full":
		_, err := fmt.Println(vetdriver.Version())
		return false, err
	case "-flags":
		return false, vetdriver.DescribeFlags(os.Stdout, flags)
	}
	names, err := parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return false, help(flags, nil)
	case err != nil:
		return false, err
	case len(names) > 0 && names[0] == "help":
		return false, help(flags, names[1:])
	case driver.Diff && driver.JSON:
		return false, errors.New("-diff and -json cannot be used together")
	}
	if err := analyzer.Choose(choice); err != nil {
		return false, err
	}
	driver.Fix = driver.Fix || driver.Diff
	if len(names) == 1 && filepath.Ext(names[0]) == ".cfg" {
		return driver.Unit(names[0])
	}
	return driver.Run(names)
}

func appendWords(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, unseen.SplitTags(value)...)
		return nil
	}
}

// parse takes flags before and after the names of packages and files, which it returns.
func parse(flags *flag.FlagSet, args []string) (names []string, err error) {
	for err = flags.Parse(args); err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		names = append(names, flags.Arg(0))
	}
	return names, err
}
