package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

var processorCount = regexp.MustCompile(`-\d+$`)

// benchmark runs a package's Go benchmark, and returns each figure under its sub-benchmark's name and its unit.
func benchmark(pkg, name, times string) (map[string]float64, error) {
	out, err := exec.Command("go", "test", pkg, "-run=^$", "-bench=^"+name+"$", "-benchtime="+times).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, out)
	}
	figures := map[string]float64{}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		for i := 2; i+1 < len(fields) && strings.HasPrefix(line, name); i += 2 {
			sub := strings.TrimPrefix(processorCount.ReplaceAllString(fields[0], ""), name)
			if figures[sub+" "+fields[i+1]], err = strconv.ParseFloat(fields[i], 64); err != nil {
				return nil, fmt.Errorf("%w\n%s", err, out)
			}
		}
	}
	return figures, nil
}

func searchTime(suite) error {
	figures, err := benchmark("./runtime/facts", "BenchmarkSearch", "10x")
	if err == nil {
		small, large := figures["/5000/all ns/op"], figures["/50000/all ns/op"]
		row("Collecting and scoring 5,000 elements; 50,000", "150 ms; 12× that", "%.0f ms; %.1f×", small/1e6, large/small)
	}
	return err
}

func ocrTime(suite) error {
	figures, err := benchmark("./runtime/ocr", "BenchmarkClick", "10x")
	if err == nil {
		row("An OCR click", "1 s", "%.2f s", figures[" ns/op"]/1e9)
	}
	return err
}

func startupTime(suite) error {
	figures, err := benchmark("./internal/instrument", "BenchmarkStartup", "7x")
	if err == nil {
		row("`healfix test` start-up over `go test`, warm", "0.5 s", "%.2f s (over %.2f s)", figures[" added-s"], figures[" go-test-s"])
	}
	return err
}

func diffTime(suite) error {
	figures, err := benchmark("./internal/plan", "BenchmarkDiff", "2x")
	if err == nil {
		const small, large = "/heals=1000/lines=100000 ", "/heals=10000/lines=1000000 "
		row("`healfix diff`, 1,000 heals in 100,000 lines; ten times both", "3 s, 500 MB; 10×", "%.1f s, %.0f MB; %.1f× the time, %.1f× the memory",
			figures[small+"ns/op"]/1e9, figures[small+"peak-MB"], figures[large+"ns/op"]/figures[small+"ns/op"], figures[large+"peak-MB"]/figures[small+"peak-MB"])
	}
	return err
}
