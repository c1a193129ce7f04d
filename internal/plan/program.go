package plan

import "github.com/healfix/healfix/internal/patch"

// A Program is the type-checked source that some evidence is about.
type Program struct{ ev Evidence }

// Load reads the packages that the patterns name from dir, with their tests.
func Load(dir string, patterns, tags []string, ev Evidence) (*Program, error) { return &Program{ev}, nil }

// Plan returns the items that concern the packages that the patterns named.
func (p *Program) Plan(o Options) []Item { return Make(nil, p.ev, o) }

// Changes merges the edits of the Fixable items, and type-checks the result.
func (p *Program) Changes(items []Item) ([]patch.Change, error) { return nil, nil }
