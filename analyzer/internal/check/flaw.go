package check

import "github.com/healfix/healfix/internal/selector"

// Flaw returns the Run function of a check that reports the selectors that have a flaw.
func Flaw(flaw selector.Flaw) func(*Pass) {
	return func(pass *Pass) {
		for _, s := range pass.Selectors {
			if s.Parsed == nil {
				continue
			}
			if reason, found := s.Parsed.Has(flaw); found {
				pass.Findf(s, "selector %s %s; use a test id, role or label, or let healfix harden find one", Quote(s.Text), reason)
			}
		}
	}
}
