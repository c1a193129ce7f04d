package selectormethod

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/healfix/healfix/analyzer/internal/check"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

// renamed holds the methods that have another name on a locator.
var renamed = map[string]string{"Type": "PressSequentially", "WaitForSelector": "WaitFor", "EvalOnSelector": "Evaluate"}

// kept take a selector and are not discouraged, or are another check's.
var kept = strings.Fields("Locator FrameLocator DragAndDrop EvalOnSelectorAll QuerySelector QuerySelectorAll")

func run(pass *check.Pass) {
	for _, call := range pass.Calls {
		if (call.Receiver != "Page" && call.Receiver != "Frame") || len(call.SelectorArgs()) == 0 || slices.Contains(kept, call.Method) || call.Option("Strict") != nil {
			continue
		}
		name := cmp.Or(renamed[call.Method], call.Method)
		pass.Fixf(call.Name, fix(pass, call, name), "%s with a selector takes the first of several matches; use Locator(…).%s", call.Method, name)
	}
}
