package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/healfix/healfix/internal/instrument"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

func init() {
	register(command{
		name:    "init",
		args:    "[-w]",
		summary: "adopt the shim for good, so that plain go test and IDEs can heal",
		help: `Init prints the diff that makes this module's tests heal under plain go test. It swaps
playwright.Run and playwright.NewPlaywrightAssertions for the shim's, under any build tag,
and adds the shim in .healfix/shim, to be committed. Healing stays off until HEALFIX_MODE
or the settings file turns it on. Run init again after upgrading healfix or playwright-go.

Example:
  healfix init -w && HEALFIX_MODE=auto go test -count=1 ./...`,
		run: runInit,
	})
}

func runInit(flags *flag.FlagSet, args []string) error {
	write := flags.Bool("w", false, "write the changes, with a backup for healfix undo, instead of printing them")
	rest, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(rest) > 1 || len(rest) == 1 && rest[0] != "./..." {
		return fmt.Errorf("cannot adopt only %s: a page may reach any package, so init takes the whole module", rest[len(rest)-1])
	}
	adoption, err := instrument.Init(".")
	if err != nil {
		return err
	}
	for _, note := range adoption.Notes {
		fmt.Fprintln(os.Stderr, "healfix:", note)
	}
	switch {
	case len(adoption.Changes) == 0:
		fmt.Fprintln(os.Stderr, "healfix: nothing to change; the module already uses", adoption.Shim)
		return nil
	case !*write:
		fmt.Print(patch.Diff(adoption.Root, adoption.Changes))
		fmt.Fprintf(os.Stderr, "healfix: nothing written; \"healfix init -w\" or \"git apply\" makes the changes to %s\n", adoption.Changed())
		return nil
	}
	s, err := settings.Load(adoption.Root)
	if err != nil {
		return err
	}
	if _, err := patch.Apply(sidecar.Open(adoption.Root, s.Dir), adoption.Changes); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "healfix: changed %s; \"healfix undo\" reverts that\nnext: HEALFIX_MODE=auto go test -count=1 ./...\n", adoption.Changed())
	return nil
}
