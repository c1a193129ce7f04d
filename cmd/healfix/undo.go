package main

import (
	"errors"
	"flag"
	"fmt"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/runtime/plain"
)

func init() {
	register(command{
		name:    "undo",
		args:    "[backup]",
		summary: "restore the files that the last apply changed",
		help: `Undo restores the files of this module's newest backup, or of a named folder in .healfix/backups,
lists them, and drops that backup. If any of them has been edited since, it restores none.
It takes back no git commit.

Example:
  healfix undo`,
		run: runUndo,
	})
}

func runUndo(flags *flag.FlagSet, args []string) error {
	ids, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(ids) > 1 {
		return errors.New("name one backup at most")
	}
	store, err := moduleSidecar()
	if err != nil {
		return err
	}
	files, err := patch.Undo(store, append(ids, "")[0])
	for _, file := range files {
		fmt.Println("restored", plain.Line(file))
	}
	return err
}
