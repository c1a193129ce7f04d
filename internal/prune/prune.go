// Package prune finds the baseline entries whose locator is gone from the source.
//
// A dropped entry is a heal lost, and a kept one costs a few lines, so every doubt keeps it.
// The package reads all Go files whatever their build tags. That rules out type checking:
// it goes by names, which merges what the compiler would tell apart and so errs towards keeping.
package prune

import (
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
)

// Cut returns a baseline without the entries whose locator is gone, and those locators.
// With wholeTests, a test whose function is gone loses all its entries.
func (s *Source) Cut(baseline sidecar.Baseline, wholeTests bool) (kept sidecar.Baseline, dropped []string) {
	kept.TestID = baseline.TestID
	for _, entry := range baseline.Entries {
		chain, err := locator.Parse(entry.Locator)
		// Parse takes what it does not know for a bare selector.
		understood := err == nil && chain.String() == entry.Locator
		if wholeTests && s.Lacks(baseline.TestID) || understood && !s.mayBuild(chain, baseline.TestID) {
			dropped = append(dropped, entry.Locator)
		} else {
			kept.Entries = append(kept.Entries, entry)
		}
	}
	return kept, dropped
}

// mayBuild reports whether the source can still supply every text of the chain.
func (s *Source) mayBuild(chain locator.Chain, test sidecar.TestID) bool {
	supplied := func(slot string, value locator.Value) bool {
		if value.Kind != locator.KindText && value.Kind != locator.KindPattern {
			return s.mayBuild(value.Chain, test)
		}
		return !isSlot(slot) || s.maySupply(slot, value.Text, test)
	}
	for _, link := range chain {
		if link.Arg != nil && !supplied(link.Method, *link.Arg) {
			return false
		}
		for option, value := range link.Options {
			if !supplied(option, value) {
				return false
			}
		}
	}
	return true
}

// maySupply reports whether a text may still reach an argument or option of a locator.
// A form with no letter of its own fits nearly any text, so it counts only for the tests that can get to it.
func (s *Source) maySupply(slot, text string, test sidecar.TestID) bool {
	if s.literals[text] || locator.Masks.MatchString(text) {
		return true
	}
	return slices.ContainsFunc(s.supplies[slot], func(supply supply) bool {
		return supply.form.fits(text) && (supply.form.hasLetter() || s.reaches(test, supply.in))
	})
}
