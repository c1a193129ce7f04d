// Package analyzer lists healvet's checks, for any go/analysis driver. Each is a package below this one.
package analyzer

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer/csschain"
	"github.com/healfix/healfix/analyzer/directive"
	"github.com/healfix/healfix/analyzer/generatedid"
	"github.com/healfix/healfix/analyzer/hashedclass"
	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/utilityclass"
	"github.com/healfix/healfix/analyzer/xpath"
)

// All returns every check. One that is switched off does nothing when it runs.
func All() []*analysis.Analyzer {
	return slices.Concat(
		// From the sidecar.

		// Brittle.
		[]*analysis.Analyzer{xpath.Analyzer, csschain.Analyzer, generatedid.Analyzer, hashedclass.Analyzer, utilityclass.Analyzer},
		[]*analysis.Analyzer{directive.Analyzer},
	)
}

// OptIn reports whether a check is off until it is enabled.
func OptIn(name string) bool { return check.OptIn(name) }

// A Choice switches checks on and off, and bans selectors by regular expression.
type Choice = check.Choice

// Choose sets a choice that outranks each module's settings. Call it before any check runs.
func Choose(choice Choice) error {
	if _, err := choice.Compile(); err != nil {
		return err
	}
	check.Chosen = choice
	return nil
}
