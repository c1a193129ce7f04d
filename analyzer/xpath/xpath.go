package xpath

import (
	_ "embed"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/internal/selector"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: check.Flaw(selector.XPathLayout)}.Analyzer()
