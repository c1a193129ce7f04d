package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// ByChange counts the calls that needed help for each cause, by the UI change behind them.
// Its keys are the names in Totals.ByCause.
func ByChange(runs []sidecar.TestRun) map[string][]Row {
	byCause := map[string]rows{}
	for _, run := range runs {
		for _, event := range run.Events {
			if !slices.Contains(helped, event.Outcome) {
				continue
			}
			cause := causeName(event)
			if byCause[cause] == nil {
				byCause[cause] = rows{}
			}
			byCause[cause].add(Change(event), event, event.Best().Score)
		}
	}
	sorted := map[string][]Row{}
	for cause, changes := range byCause {
		sorted[cause] = changes.sorted()
	}
	return sorted
}

func causeName(event sidecar.Event) string { return cmp.Or(string(event.Cause), "unknown") }

// Change says what happened in the UI, in words that are the same for all locators that one change broke.
func Change(event sidecar.Event) string {
	page := cmp.Or(event.Page, "the page")
	subject := event.Locator.String()
	if event.Recorded != nil {
		// Without its row or section, so that one change to a list is told once.
		subject = withoutPlace(*event.Recorded)
	}
	switch {
	case event.Cause == sidecar.WrongPage:
		return "the test ended up on " + cmp.Or(event.Page, "another page")
	case event.Cause == sidecar.Obstruction:
		return "something on " + page + " is in the way"
	case event.Cause == sidecar.Timing:
		return "elements on " + page + " come late"
	case event.Cause == sidecar.Ambiguous:
		return "several elements on " + page + " look like " + subject
	case event.Recorded == nil:
		return subject + " was never recorded"
	case event.Outcome == sidecar.Refused || len(event.Candidates) == 0:
		return subject + " is gone from " + page
	}
	return cmp.Or(difference(*event.Recorded, event.Best().Element, event.Locator.String()), "the layout of "+page+" changed")
}

func withoutPlace(element strategies.Element) string {
	element.Record, element.Heading = "", ""
	return element.Summary()
}

// difference names the changed fact that the locator relied on. It is empty when the locator spells none of them.
func difference(then, now strategies.Element, locator string) string {
	type fact struct{ name, then, now string }
	facts := []fact{{"test id", then.TestID, now.TestID}, {"id", then.ID, now.ID}, {"field name", then.Field, now.Field}}
	added := slices.DeleteFunc(slices.Clone(now.Classes), func(class string) bool { return slices.Contains(then.Classes, class) })
	for _, class := range then.Classes {
		if !slices.Contains(now.Classes, class) {
			facts = append(facts, fact{"class", class, strings.Join(added, " ")})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(then.Data)) {
		facts = append(facts, fact{name, then.Data[name], now.Data[name]})
	}
	// Names in the markup count only as they are spelt, where Playwright matches wording in any case.
	facts = slices.DeleteFunc(facts, func(f fact) bool { return !strings.Contains(words(locator), words(f.then)) })
	facts = append(facts,
		fact{"label", then.Label, now.Label}, fact{"placeholder", then.Placeholder, now.Placeholder},
		fact{"text", then.Text, now.Text}, fact{"name", then.Name, now.Name},
		fact{"title", then.Title, now.Title}, fact{"alt text", then.Alt, now.Alt}, fact{"link", then.Href, now.Href},
		fact{"role", then.Role, now.Role}, fact{"tag", then.Tag, now.Tag})

	for _, f := range facts {
		if f.then == f.now || f.then == "" || !strings.Contains(strings.ToLower(words(locator)), strings.ToLower(words(f.then))) {
			continue
		}
		if f.now == "" {
			return fmt.Sprintf("%s %.60q was removed", f.name, f.then)
		}
		return fmt.Sprintf("%s %.60q became %.60q", f.name, f.then, f.now)
	}
	return ""
}

// words reduces text to its words between spaces, so that the tag "a" is not found in "cart".
func words(text string) string {
	fields := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(fields, " ") + " "
}
