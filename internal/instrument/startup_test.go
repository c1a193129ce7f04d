package instrument

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/healfix/healfix"
)

// BenchmarkStartup measures what a warm healfix test adds to go test, linking included, on a suite that runs no test.
func BenchmarkStartup(b *testing.B) {
	dir := b.TempDir()
	sums, err := healfix.Sources.ReadFile("go.sum")
	if err != nil {
		b.Fatal(err)
	}
	goMod, err := healfix.Sources.ReadFile("go.mod")
	if err != nil {
		b.Fatal(err)
	}
	suite := tree{
		"go.mod":        bytes.Replace(goMod, []byte(ownModule), []byte("example.com/app"), 1),
		"go.sum":        sums,
		"suite_test.go": []byte("package app\n\nimport \"github.com/mxschmitt/playwright-go\"\n\nvar start = playwright.Run\n\nfunc init() { println(start == nil) }\n"),
	}
	if err := suite.write(dir); err != nil {
		b.Fatal(err)
	}
	plain := func() {
		cmd := exec.Command("go", "test", "-count=1", "./...")
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
	}
	healed := func() {
		result, err := Test(Options{Dir: dir, Args: []string{"./..."}, Stdout: io.Discard, Stderr: os.Stderr})
		if err == nil {
			_, err = result.Conclude(io.Discard)
		}
		if err != nil || result.Status != 0 || len(result.Roots) != 1 {
			b.Fatalf("%+v, %v", result, err)
		}
	}
	timed := func(run func()) float64 {
		start := time.Now()
		run()
		return time.Since(start).Seconds()
	}
	plain()
	healed()
	var plainTime, healedTime float64
	for b.Loop() {
		plainTime += timed(plain)
		healedTime += timed(healed)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plainTime/float64(b.N), "go-test-s")
	b.ReportMetric((healedTime-plainTime)/float64(b.N), "added-s")
}
