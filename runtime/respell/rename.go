package respell

import (
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
)

// Carry takes the change from old to mended over to another locator, which then follows the heal.
// That one must begin with the links that changed, or ask for a name that was renamed in place.
func Carry(old, mended, other locator.Chain) (locator.Chain, bool) {
	fix := locator.Between(old, mended)
	// A fresh name for one element says nothing of the set that the old links stood for.
	reach := len(old)
	if renamed := renames(old, mended); len(renamed) > 0 {
		if carried, ok := rename(old, other, renamed); ok {
			return carried, true
		}
		reach = fix.To
	}
	if len(other) >= reach && other[:reach].String() == old[:reach].String() {
		return fix.Apply(other), true
	}
	return nil, false
}

// Renamed reports whether two locators differ in nothing but ids, classes or attribute values.
func Renamed(old, mended locator.Chain) bool { return len(renames(old, mended)) > 0 }

// A name is an id, a class or an attribute's value, as a locator asks for it.
type name struct {
	kind             selector.Kind
	attribute, value string
}

func (c condition) name() name { return name{c.Kind, c.Name, c.Value} }

func names(chain locator.Chain) (all []condition) {
	for _, s := range steps(chain) {
		for _, c := range s.conditions {
			if c.naming() && c.Name != "role" {
				all = append(all, c)
			}
		}
	}
	return all
}

// renames returns the names that differ between a locator and its mend, if nothing else does.
func renames(old, mended locator.Chain) map[name]string {
	was, now := names(old), names(mended)
	if len(was) != len(now) {
		return nil
	}
	renamed := map[name]string{}
	var edits []edit
	for i, c := range was {
		if c.Value != now[i].Value {
			renamed[c.name()] = now[i].Value
			edits = append(edits, edit{condition: c, value: now[i].Value})
		}
	}
	if applyEdits(old, edits).String() != mended.String() {
		return nil
	}
	return renamed
}

// rename applies an id's new value anywhere. Other names recur on a page, so theirs applies only under the old scope.
func rename(old, other locator.Chain, renamed map[name]string) (locator.Chain, bool) {
	asked := names(other)
	inScope := true
	var edits []edit
	for _, c := range names(old) {
		at := slices.IndexFunc(asked, func(a condition) bool { return a.name() == c.name() })
		inScope = inScope && at >= 0
		if value, changed := renamed[c.name()]; changed && at >= 0 && (inScope || c.Kind == selector.ID) {
			edits = append(edits, edit{condition: asked[at], value: value})
			asked = slices.Delete(asked, at, at+1)
		}
	}
	return applyEdits(other, edits), len(edits) > 0
}
