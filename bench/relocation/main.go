// Relocation runs the matcher on labelled pairs of old and new pages.
//
//	go run ./bench/relocation DIR | DIR/score DIR
//	go run ./bench/relocation -fit DIR
//	go run ./bench/relocation -leave-out DIR | DIR/score DIR
//
// DIR holds records-cases.jsonl, pages-cases.jsonl and the files that they name; see docs/matching.md.
// By default it prints the picks of the matcher at its defaults. With -fit it prints the weights that fit
// all sites, and with -leave-out the picks for each site under weights that were fitted without it.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/healfix/healfix/strategies"
)

func main() {
	fitAll := flag.Bool("fit", false, "print the weights that fit all sites")
	leaveOut := flag.Bool("leave-out", false, "pick for each site with weights fitted on the others")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench/relocation [-fit | -leave-out] DIR")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Arg(0), *fitAll, *leaveOut); err != nil {
		fmt.Fprintln(os.Stderr, "relocation:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, dir string, fitAll, leaveOut bool) error {
	trials, err := recordTrials(dir)
	if err != nil {
		return err
	}
	more, err := pageTrials(dir)
	if err != nil {
		return err
	}
	trials = append(trials, more...)

	var samples []sample
	if fitAll || leaveOut {
		samples = samplesOf(trials)
	}
	if fitAll {
		for clue, weight := range fit(samples, "") {
			if _, err := fmt.Fprintf(out, "Clue%s: %.1f,\n", strategies.Clue(clue), weight); err != nil {
				return err
			}
		}
		return nil
	}
	bySite := map[string]*strategies.Weights{}
	encoder := json.NewEncoder(out)
	for _, t := range trials {
		if leaveOut && bySite[t.Site] == nil {
			bySite[t.Site] = new(fit(samples, t.Site))
		}
		if err := encoder.Encode(t.pick(bySite[t.Site])); err != nil {
			return err
		}
	}
	return nil
}
