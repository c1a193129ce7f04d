// Ocr measures how often OCR finds a rendered control, beside plain Tesseract on the same screenshots.
// It exits with status 1 if healfix hits fewer than 95%, or ever answers with the wrong place.
//
//	go run ./bench/ocr -seed 7
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"text/tabwriter"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/ocrtest"
	"github.com/healfix/healfix/internal/progress"
	"github.com/healfix/healfix/runtime/browser"
)

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "seed of the set of controls")
	controls := flag.Int("controls", 240, "number of controls")
	verbose := flag.Bool("v", false, "list healfix's misses")
	flag.Parse()
	if *controls < 1 {
		log.Fatal("-controls must be at least 1")
	}
	if err := run(generate(*seed, *controls), *verbose); err != nil {
		log.Fatal(err)
	}
}

// plainModes are Tesseract's default page segmentation, and the one for scattered text.
var plainModes = [...]string{"3", "11"}

func run(sheets []sheet, verbose bool) error {
	b, stop, err := ocrtest.Launch()
	if err != nil {
		return err
	}
	defer stop()
	var ours tally
	var plain [len(plainModes)]tally
	absent := 0
	for i, s := range sheets {
		done := progress.Show(os.Stderr, fmt.Sprintf("sheet %d of %d", i+1, len(sheets)))
		err := compare(b, s, &ours, &plain)
		if done(); err != nil {
			return err
		}
		absent += len(s.Absent)
	}

	controls := len(sheets) * controlsPerSheet
	fmt.Printf("%d controls, and %d look-alike texts that no control has\n", controls, absent)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "method\thit\tmissed\twrong")
	row := func(method string, t tally) {
		_, _ = fmt.Fprintf(table, "%s\t%d (%.1f%%)\t%d\t%d\n", method, t.hits, 100*float64(t.hits)/float64(controls), t.misses, t.wrong)
	}
	row("healfix", ours)
	for i, mode := range plainModes {
		row("tesseract --psm "+mode, plain[i])
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if verbose || ours.wrong > 0 {
		for _, fault := range ours.faults {
			fmt.Println(fault)
		}
	}
	if ours.wrong > 0 || ours.hits*100 < controls*95 {
		return errors.New("the goal is 95% hit and none wrong")
	}
	return nil
}

func compare(b playwright.Browser, s sheet, ours *tally, plain *[len(plainModes)]tally) error {
	shown, err := show(b, s)
	if err != nil {
		return err
	}
	defer func() { _ = shown.page.Close() }()
	screenshot, err := shown.page.Screenshot()
	if err != nil {
		return err
	}
	for i, mode := range plainModes {
		words, err := readPlainly(screenshot, mode)
		if err != nil {
			return err
		}
		err = plain[i].add(shown, func(text string) (browser.Rect, bool, error) {
			box, found := findPlainly(words, text, s.Scale)
			return box, found, nil
		})
		if err != nil {
			return err
		}
	}
	return ours.add(shown, shown.findWithHealfix)
}
