package respell

import "github.com/healfix/healfix/internal/locator"

// Renames returns the ids, classes and test ids that differ between a locator and its in-place mend.
func Renames(old, mended locator.Chain) map[Name]string {
	renames := map[Name]string{}
	was, now := steps(old), steps(mended)
	for i := range min(len(was), len(now)) {
		if len(was) != len(now) || len(was[i].conditions) != len(now[i].conditions) {
			return nil
		}
		for j, c := range was[i].conditions {
			if other := now[i].conditions[j]; c.naming() && c.name().sameKind(other.name()) && c.Value != other.Value && c.Name != "role" {
				renames[c.name()] = other.Value
			}
		}
	}
	return renames
}

// A Name is an id, a class or an attribute's value, as a locator asks for it.
type Name struct {
	kind             int
	attribute, value string
}

func (c condition) name() Name { return Name{int(c.Kind), c.Name, c.Value} }

func (n Name) sameKind(other Name) bool { return n.kind == other.kind && n.attribute == other.attribute }

// Rename carries renames over to another locator, and reports whether any applied.
func Rename(chain locator.Chain, renames map[Name]string) (locator.Chain, bool) {
	var edits []edit
	for _, s := range steps(chain) {
		for _, c := range s.conditions {
			if value, found := renames[c.name()]; found && c.naming() {
				edits = append(edits, edit{condition: c, value: value})
			}
		}
	}
	return applyEdits(chain, edits), len(edits) > 0
}
