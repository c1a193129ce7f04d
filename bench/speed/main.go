// Speed prints healfix's speed table. Each ratio is of two things measured side by side in this run.
// Run it from the top of the repository, on a quiet machine.
//
//	go run ./bench/speed
//	go run ./bench/speed -only suite,vet -suite ../weblist -tags e2e -file e2e/view_test.go
//
// The suite runs with the caller's environment, so set its driver's variables if it is not examples/shop.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"
)

// A measurement adds rows to the table.
type measurement struct {
	name string
	run  func(suite) error
}

var measurements = []measurement{
	{"suite", greenSuite}, {"calls", greenCalls}, {"heal", healTime}, {"search", searchTime},
	{"ocr", ocrTime}, {"startup", startupTime}, {"vet", vetTime}, {"diff", diffTime},
}

func main() {
	log.SetFlags(0)
	var s suite
	only := flag.String("only", "", "measure just these: suite, calls, heal, search, ocr, startup, vet, diff")
	flag.StringVar(&s.module, "suite", "examples/shop", "`folder` of a module with a green suite; it is copied")
	flag.StringVar(&s.tags, "tags", "", "the suite's build tags")
	flag.StringVar(&s.file, "file", "shop_test.go", "a `file` of the suite, relative to its module; its package is run and vetted")
	flag.IntVar(&s.rounds, "rounds", 3, "how many times the suite runs each way")
	flag.Parse()

	fmt.Print("| What | Goal | Measured |\n|---|---|---|\n")
	status := 0
	for _, m := range measurements {
		if *only != "" && !slices.Contains(strings.Split(*only, ","), m.name) {
			continue
		}
		if err := m.run(s); err != nil {
			log.Printf("%s: %v", m.name, err)
			status = 1
		}
	}
	os.Exit(status)
}

func row(what, goal, format string, values ...any) {
	fmt.Printf("| %s | %s | %s |\n", what, goal, fmt.Sprintf(format, values...))
}

func ratioRow(what, goal string, ours, plain time.Duration) {
	row(what, goal, "%.2f× (%.2f s against %.2f s)", float64(ours)/float64(plain), ours.Seconds(), plain.Seconds())
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
