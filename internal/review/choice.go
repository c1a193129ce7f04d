package review

import (
	"errors"
	"fmt"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/selector"
	"github.com/healfix/healfix/internal/sidecar"
)

// A choice is a person's pick on a card: a typed locator, or else one of its candidates.
type choice struct {
	Card      string  `json:"card"`
	Candidate int     `json:"candidate"`
	Typed     *string `json:"typed"`
}

// counterpart returns what an event of the card has for a candidate of the lead event.
func (c *card) counterpart(e event, candidate int) (sidecar.Candidate, bool) {
	shown := c.lead().Candidates
	if candidate < 0 || candidate >= len(shown) || len(e.Candidates) == 0 {
		return sidecar.Candidate{}, false
	}
	// It is their best candidates that put events on one card.
	if candidate == 0 || e.Event == c.lead().Event {
		return e.Candidates[candidate], true
	}
	for _, own := range e.Candidates {
		for _, fix := range own.Fixes {
			if slices.ContainsFunc(shown[candidate].Fixes, func(f locator.Fix) bool { return f.Links.String() == fix.Links.String() }) {
				return own, true
			}
		}
	}
	return sidecar.Candidate{}, false
}

// fixes returns the ways to spell a choice, best first, as fixes of the lead event's locator.
func (c *card) fixes(ch choice) ([]locator.Fix, error) {
	lead := c.lead()
	if ch.Typed != nil {
		fix, err := typedFix(lead.Locator, *ch.Typed)
		return []locator.Fix{fix}, err
	}
	candidate, found := c.counterpart(lead, ch.Candidate)
	if !found {
		return nil, errors.New("pick a candidate, or edit the locator by hand")
	}
	fixes := slices.DeleteFunc(slices.Clone(candidate.Fixes), func(fix locator.Fix) bool { return !fix.Fits(lead.Locator) })
	if len(fixes) == 0 {
		return nil, errors.New("the run verified no locator for this candidate; edit the locator by hand")
	}
	// The planner passes over spellings that do not fit the source, and the card should show the one that it takes.
	if planned := slices.IndexFunc(fixes, func(fix locator.Fix) bool {
		return slices.ContainsFunc(c.items, func(item plan.Item) bool { return item.New == fix.Links.String() })
	}); planned > 0 {
		fixes[0], fixes[planned] = fixes[planned], fixes[0]
	}
	return fixes, nil
}

// replacement is the whole locator that approving a candidate would write, if there is one.
func (c *card) replacement(candidate int) string {
	fixes, err := c.fixes(choice{Candidate: candidate})
	if err != nil {
		return ""
	}
	return fixes[0].Apply(c.lead().Locator).String()
}

func typedFix(old locator.Chain, text string) (locator.Fix, error) {
	typed, err := locator.Parse(text)
	switch {
	case err != nil:
		return locator.Fix{}, err
	case len(old) == 0:
		return locator.Fix{}, errors.New("this call has no locator to replace")
	case typed.String() == old.String():
		return locator.Fix{}, errors.New("that is the old locator")
	}
	fix := locator.Between(old, typed)
	if mask := locator.Masks.FindString(fix.Links.String()); mask != "" {
		return fix, fmt.Errorf("%s stands for text that was not stored, and cannot be written", mask)
	}
	for _, link := range fix.Links {
		if text, isSelector := link.Selector(); isSelector {
			if _, err := selector.Parse(text); err != nil {
				return fix, fmt.Errorf("%s is no selector: %w", locator.Quote(text), err)
			}
		}
	}
	return fix, nil
}

// plans returns what to ask of the planner, best first, since not every spelling fits every place in the source.
func (c *card) plans(ch choice, fixes []locator.Fix) (alternatives []plan.Options) {
	ids := c.eventIDs()
	if ch.Typed == nil && ch.Candidate == 0 {
		alternatives = append(alternatives, plan.Options{Only: ids})
	}
	for _, fix := range fixes {
		options := plan.Options{Choices: map[string]locator.Fix{}}
		for _, e := range c.events {
			// An event that the choice does not fit is left out, or its best candidate would be written instead.
			if moved, fits := transfer(fix, c.lead().Locator, e.Locator); fits {
				options.Only, options.Choices[e.ID] = append(options.Only, e.ID), moved
			}
		}
		alternatives = append(alternatives, options)
	}
	return alternatives
}

// transfer moves a fix to another chain that holds the links which it replaces.
func transfer(fix locator.Fix, from, to locator.Chain) (locator.Fix, bool) {
	replaced, length := from[fix.From:fix.To].String(), fix.To-fix.From
	// Starting at its own place keeps the fix right in a chain that repeats a link.
	for shift := range to {
		if at := (fix.From + shift) % len(to); at+length <= len(to) && to[at:at+length].String() == replaced {
			return locator.Fix{From: at, To: at + length, Links: fix.Links}, true
		}
	}
	return locator.Fix{}, false
}
