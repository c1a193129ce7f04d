package banned

import (
	_ "embed"
	"regexp"
	"slices"

	"github.com/healfix/healfix/analyzer/internal/check"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

func run(pass *check.Pass) {
	for _, s := range pass.Selectors {
		if i := slices.IndexFunc(pass.Banned, func(pattern *regexp.Regexp) bool { return pattern.MatchString(s.Text) }); i >= 0 {
			pass.Findf(s, "selector %s matches the banned pattern %s", check.Quote(s.Text), pass.Banned[i])
		}
	}
}
