// Package analyzer lists healvet's checks, for any go/analysis driver. Each is a package below this one.
package analyzer

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer/badselector"
	"github.com/healfix/healfix/analyzer/banned"
	"github.com/healfix/healfix/analyzer/csschain"
	"github.com/healfix/healfix/analyzer/directive"
	"github.com/healfix/healfix/analyzer/droppederror"
	"github.com/healfix/healfix/analyzer/elementhandle"
	"github.com/healfix/healfix/analyzer/force"
	"github.com/healfix/healfix/analyzer/generatedid"
	"github.com/healfix/healfix/analyzer/getby"
	"github.com/healfix/healfix/analyzer/hashedclass"
	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/networkidle"
	"github.com/healfix/healfix/analyzer/oneshot"
	"github.com/healfix/healfix/analyzer/pause"
	"github.com/healfix/healfix/analyzer/positional"
	"github.com/healfix/healfix/analyzer/rawselector"
	"github.com/healfix/healfix/analyzer/rewrite"
	"github.com/healfix/healfix/analyzer/selectormethod"
	"github.com/healfix/healfix/analyzer/sleep"
	"github.com/healfix/healfix/analyzer/stockassert"
	"github.com/healfix/healfix/analyzer/title"
	"github.com/healfix/healfix/analyzer/unusedlocator"
	"github.com/healfix/healfix/analyzer/utilityclass"
	"github.com/healfix/healfix/analyzer/xpath"
)

// All returns every check. One that is switched off does nothing when it runs.
// Where fixes overlap the earlier check wins, so that a heal outranks a change of style.
func All() []*analysis.Analyzer {
	return slices.Concat(
		// From the sidecar.
		rewrite.Analyzers,
		// Brittle.
		[]*analysis.Analyzer{xpath.Analyzer, csschain.Analyzer, generatedid.Analyzer, hashedclass.Analyzer, utilityclass.Analyzer, getby.Analyzer},
		// Broken.
		[]*analysis.Analyzer{badselector.Analyzer, unusedlocator.Analyzer, droppederror.Analyzer, stockassert.Analyzer},
		// Flaky.
		[]*analysis.Analyzer{sleep.Analyzer, networkidle.Analyzer, force.Analyzer, pause.Analyzer, elementhandle.Analyzer, selectormethod.Analyzer, oneshot.Analyzer},
		// A team's own rules.
		[]*analysis.Analyzer{rawselector.Analyzer, positional.Analyzer, title.Analyzer, banned.Analyzer},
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
