// Healfix runs playwright-go suites with self-healing locators, and turns the heals into source diffs.
// Run "healfix help" for its commands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

// A command is one verb. Each lives in its own file and adds itself with register.
type command struct {
	name, args, summary string
	// help follows the usage line, and ends with an example.
	help string
	// run declares its flags on the set and calls parse.
	run func(flags *flag.FlagSet, args []string) error
}

var commands = map[string]command{}

func register(c command) { commands[c.name] = c }

// An exitStatus ends the program with that status and no further message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Status 1 means findings or failed tests; 2 that healfix could not do its job.
const (
	statusFindings exitStatus = 1
	statusTrouble  exitStatus = 2
)

func main() { os.Exit(dispatch(os.Args[1:])) }

func dispatch(args []string) int {
	if len(args) == 0 {
		listCommands(os.Stderr)
		return int(statusTrouble)
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		if len(args) == 1 {
			listCommands(os.Stdout)
			return 0
		}
		args = []string{args[1], "-h"}
	}
	c, known := commands[args[0]]
	if !known {
		fmt.Fprintf(os.Stderr, "healfix: unknown command %q; \"healfix help\" lists them\n", args[0])
		return int(statusTrouble)
	}
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	err := c.run(flags, args[1:])
	var status exitStatus
	switch {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		fmt.Printf("usage: healfix %s %s\n\n%s\n\n", c.name, c.args, c.help)
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
		return 0
	case errors.As(err, &status):
		return int(status)
	default:
		fmt.Fprintf(os.Stderr, "healfix %s: %v\n", c.name, err)
		return int(statusTrouble)
	}
}

// parse takes flags before and after the positional arguments, which it returns.
func parse(flags *flag.FlagSet, args []string) ([]string, error) {
	var positional []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return positional, nil
		}
		positional, args = append(positional, flags.Arg(0)), flags.Args()[1:]
	}
}

// parseFlagsOnly is parse for the commands that work on the whole module. They take "./..." as saying so.
func parseFlagsOnly(flags *flag.FlagSet, args []string) error {
	rest, err := parse(flags, args)
	if len(rest) > 1 || len(rest) == 1 && rest[0] != "./..." {
		return fmt.Errorf("unexpected argument %q; this command covers the whole module", rest[len(rest)-1])
	}
	return err
}

// moduleSidecar returns the sidecar of the module that holds the current folder.
func moduleSidecar() (*sidecar.Store, error) {
	root, err := settings.ModuleRoot(".")
	if err != nil {
		return nil, err
	}
	config, err := settings.Load(root)
	return sidecar.Open(root, config.Dir), err
}

func listCommands(w io.Writer) {
	fmt.Fprint(w, "healfix heals broken playwright-go locators, and fixes them in the source.\n\nusage: healfix <command> [flags]\n\n")
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		fmt.Fprintf(w, "  %-8s %s\n", name, commands[name].summary)
	}
	fmt.Fprint(w, "\n\"healfix <command> -h\" shows its flags and an example.\n")
}
