package main

import (
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/healfix/healfix/internal/instrument"
	"github.com/healfix/healfix/internal/sidecar"
)

func init() {
	register(command{
		name:    "test",
		args:    "[-fail-on-heal] [go test flags] [packages]",
		summary: "run go test with healing on, without changing any source",
		help: `Test runs go test with healing on, on the playwright-go that the module pins. It changes
neither the sources nor go.mod, and never takes a cached pass. The output and the exit
status are those of go test; a summary of heals and refusals follows on stderr.
A heal that turned out wrong makes the status 1, and trouble in healfix itself 2.

Example:
  healfix test -tags e2e -run TestCheckout ./...`,
		run: runTest,
	})
}

func runTest(flags *flag.FlagSet, args []string) error {
	failOnHeal := flags.Bool("fail-on-heal", false, "exit with status 1 if anything was healed")
	own := []string{"fail-on-heal", "h", "help"}
	line := instrument.Parse(args, own...)
	if err := flags.Parse(line.Only(own...)); err != nil {
		return err
	}
	result, err := instrument.Test(instrument.Options{Args: line.Without(own...).Words(), Stdout: os.Stdout, Stderr: os.Stderr})
	var events []sidecar.Event
	if err == nil {
		events, err = result.Conclude(os.Stderr)
	}
	met := func(outcome sidecar.Outcome) bool {
		return slices.ContainsFunc(events, func(e sidecar.Event) bool { return e.Outcome == outcome })
	}
	switch {
	case result.Status != 0:
		if err != nil {
			fmt.Fprintln(os.Stderr, "healfix test:", err)
		}
		return exitStatus(result.Status)
	case err != nil:
		return err
	case met(sidecar.Voided):
		fmt.Fprintln(os.Stderr, "healfix: the run fails, because a locator that was healed turned up after all")
		return statusFindings
	case *failOnHeal && met(sidecar.Healed):
		fmt.Fprintln(os.Stderr, "healfix: the run fails, because something was healed and -fail-on-heal is set")
		return statusFindings
	}
	return nil
}
