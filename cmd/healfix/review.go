package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"github.com/healfix/healfix/internal/progress"
	"github.com/healfix/healfix/internal/review"
	"github.com/healfix/healfix/internal/unseen"
)

func init() {
	register(command{
		name: "review", args: "[-port N] [-tags list] [packages]", summary: "approve, change or reject heals on a local page",
		help: `Review serves a page with the evidence for each heal and refusal of the latest runs, and prints its address.
Approving there writes the fix, with a backup. It listens on 127.0.0.1 only, and runs until interrupted.

Example:
  healfix test ./... ; healfix review`,
		run: runReview,
	})
}

func runReview(flags *flag.FlagSet, args []string) error {
	port := flags.Int("port", 0, "port to listen on (default: any free one)")
	tags := flags.String("tags", "", "comma-separated build tags, besides those of the runs")
	patterns, err := parse(flags, args)
	if err != nil {
		return err
	}
	done := progress.Show(os.Stderr, "reading the latest runs and their source...")
	session, err := review.Open(review.Options{Dir: ".", Patterns: patterns, Tags: unseen.SplitTags(*tags)})
	if done(); err != nil {
		return err
	}
	server, err := review.Listen(session, *port)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt does not wait
	fmt.Println(server.URL)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprintln(os.Stderr, "open that address in a browser; Ctrl-C ends the review")
	}
	return server.Serve(ctx)
}
