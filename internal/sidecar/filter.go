package sidecar

import (
	"flag"
	"strings"
)

// suiteFilters are the flags by which test frameworks leave out parts of a test.
var suiteFilters = []string{
	"test.short", "testify.m", "godog.tags",
	"ginkgo.focus", "ginkgo.skip", "ginkgo.focus-file", "ginkgo.skip-file", "ginkgo.label-filter",
}

// filtered reports whether the flags may keep some subtests of the named test from running.
// It errs towards yes, which only keeps old events for longer.
func filtered(flags *flag.FlagSet, test string) bool {
	found := false
	flags.Visit(func(f *flag.Flag) {
		if f.Name == "test.run" || f.Name == "test.skip" {
			found = found || strings.Count(f.Value.String(), "/") > strings.Count(test, "/")
		}
		for _, name := range suiteFilters {
			found = found || f.Name == name
		}
	})
	return found
}
