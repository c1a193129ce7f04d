package badselector

import (
	_ "embed"
	"errors"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/internal/selector"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for _, s := range pass.Selectors {
		fault, ok := errors.AsType[*selector.Error](s.Err)
		if !ok || !s.Certain || len(s.Text) > selector.MaxLength || (fault.Engine != "" && pass.ModuleMentions("Selectors.Register(")) {
			continue
		}
		pass.Findf(s, "selector %s is invalid: %s", check.Quote(s.Text), fault.Reason)
	}
}
