package engine

import (
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/probe"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

// maxOthers bounds the elements that a match is told to be different ones.
const maxOthers = 100

// A search is one snapshot of a document, held against one locator.
type search struct {
	*attempt
	// frames leads into the document, and may be a heal itself. inner is the rest of the locator.
	frames, inner locator.Chain
	document      probe.Document
	doc           string
	// Matching and storing use the masked snapshot. New locators are spelt from the raw one.
	raw, masked strategies.Snapshot
	index       map[int]int
	// print is nil with no baseline.
	print *sidecar.Print
	query strategies.Query
	// accepts, if set, narrows the spellings.
	accepts func(locator.Chain) bool
}

func (a *attempt) newSearch() (*search, error) {
	frames, _ := respell.SplitFrames(a.Chain)
	return a.newSearchIn(frames)
}

func (a *attempt) newSearchIn(frames locator.Chain) (s *search, err error) {
	s = &search{attempt: a, frames: frames, document: a.probe.Document(frames)}
	_, s.inner = respell.SplitFrames(a.Chain)
	if s.raw, s.doc, err = s.document.Snapshot(); err != nil {
		return nil, err
	}
	s.masked = strategies.Snapshot{Page: s.raw.Page, Elements: slices.Clone(s.raw.Elements)}
	hide := remembered(a.Test.hide)
	s.masked.Page.MapText(hide)
	s.index = make(map[int]int, len(s.raw.Elements))
	for i := range s.masked.Elements {
		s.masked.Elements[i].MapText(hide)
		s.index[s.masked.Elements[i].Ref] = i
	}
	s.print = a.printFor(s.masked.Page)
	s.query = strategies.Query{Need: a.kind.need, ByText: respell.ByText(s.inner), ReadsText: a.kind.readsText, Strategies: a.config.strategies}
	return s, nil
}

// remembered saves masking a text twice; most texts of a page recur.
func remembered(change func(string) string) func(string) string {
	known := map[string]string{}
	return func(text string) string {
		changed, ok := known[text]
		if !ok {
			changed = change(text)
			known[text] = changed
		}
		return changed
	}
}

// printFor returns what the call should find on a page. A new call site that waits may go by the locator's other sites.
func (a *attempt) printFor(page strategies.Page) *sidecar.Print {
	if len(a.site.pastSightings()) > 0 {
		return a.site.expected(a.visit, page)
	}
	prints := a.site.past.Prints
	if len(prints) == 0 || !a.kind.waits {
		return nil
	}
	var sole *sidecar.Print
	for i := range prints {
		if !strategies.SamePage(prints[i].Page, page) {
			continue
		}
		if sole != nil && !strategies.Same(sole.Element, prints[i].Element) {
			return nil
		}
		sole = &prints[i]
	}
	if sole == nil {
		return &prints[0]
	}
	return sole
}

func (s *search) element(ref int) *strategies.Element {
	if i, ok := s.index[ref]; ok {
		return &s.masked.Elements[i]
	}
	return nil
}

// within reports whether the element, or one of its ancestors, passes a test.
func (s *search) within(ref int, test func(ref int) bool) bool {
	for el := s.element(ref); el != nil; el = s.element(el.Parent) {
		if test(el.Ref) {
			return true
		}
	}
	return false
}

func (s *search) nested(a, b int) bool {
	return s.within(a, func(ref int) bool { return ref == b }) || s.within(b, func(ref int) bool { return ref == a })
}

// resolve returns a spelling's matches in the search's document.
func (s *search) resolve(inner locator.Chain) []int {
	return s.resolveWhole(s.frames.Then(inner...))
}

func (s *search) resolveWhole(chain locator.Chain) []int {
	matches, err := s.probe.Resolve(chain)
	if err != nil || matches.Doc != s.doc {
		return nil
	}
	return matches.Refs
}

func refSet(refs []int) map[int]bool {
	set := make(map[int]bool, len(refs))
	for _, ref := range refs {
		set[ref] = true
	}
	return set
}

// scope returns a test for where the element may be: among the locator's several matches, or else in the nearest
// ancestor that the locator still finds. From round 1 on, an ancestor that is named only by classes does not bind.
func (s *search) scope() func(strategies.Element) bool {
	if s.failure == severalMatches {
		matches := refSet(s.resolve(s.inner))
		return func(el strategies.Element) bool { return matches[el.Ref] }
	}
	for _, scope := range respell.Scopes(s.inner, s.round == 0 || s.print == nil) {
		if holders := refSet(s.resolve(scope)); len(holders) > 0 {
			return func(el strategies.Element) bool {
				return s.within(el.Parent, func(ref int) bool { return holders[ref] })
			}
		}
		// Only a baseline can tell a renamed ancestor from a record that is gone.
		if s.print == nil {
			return func(strategies.Element) bool { return false }
		}
	}
	return func(strategies.Element) bool { return true }
}

// match ranks the eligible elements, by the print or else by the locator's own words.
func (s *search) match(eligible func(strategies.Element) bool) []strategies.Candidate {
	query := s.query
	query.Eligible, query.Others = eligible, s.others()
	if s.print == nil {
		return strategies.MatchWords(respell.Words(s.inner), s.masked, query)
	}
	want := s.print.Fingerprint
	want.Element = without(want.Element, expectedAttribute(s.Call))
	return strategies.Match(want, s.masked, query)
}

// without drops an attribute whose value the call expects, so that it cannot help to choose the element.
func without(el strategies.Element, attribute string) strategies.Element {
	fields := map[string]*string{
		"id": &el.ID, "href": &el.Href, "src": &el.Src, "title": &el.Title, "alt": &el.Alt, "placeholder": &el.Placeholder, "name": &el.Field,
	}
	if field, ok := fields[attribute]; ok {
		*field = ""
	}
	if attribute == "class" {
		el.Classes = nil
	}
	if _, ok := el.Data[attribute]; ok {
		el.MapText(func(text string) string { return text }) // copies the map
		delete(el.Data, attribute)
	}
	return el
}

// others returns the elements that the baseline, or with none this run, knows to be different ones.
func (s *search) others() (others []strategies.Element) {
	if s.print == nil {
		s.locked(func() {
			for _, other := range s.Test.journal.order {
				for _, seen := range other.sightings {
					if el := s.element(seen.ref); el != nil && seen.doc == s.doc && other.entry != s.site.entry {
						others = append(others, *el)
					}
				}
			}
		})
		return others[:min(len(others), maxOthers)]
	}
	own := s.print.Element
	for _, print := range s.neighbours() {
		el := print.Element
		// A state may change an element's words, and a locator may reach a control or the text in it.
		related := samePlace(own, el) || strings.HasPrefix(el.Path, own.Path+"/") || strings.HasPrefix(own.Path, el.Path+"/")
		if !related && !strategies.Same(own, el) && len(others) < maxOthers {
			others = append(others, el)
		}
	}
	return others
}

// neighbours returns the baseline's prints from the same page as the search's own.
func (s *search) neighbours() (prints []*sidecar.Print) {
	var entries []sidecar.Entry
	s.locked(func() { entries = s.Test.journal.past.Entries })
	for _, entry := range entries {
		for i := range entry.Prints {
			if print := &entry.Prints[i]; print != s.print && print.Page.Path == s.print.Page.Path {
				prints = append(prints, print)
			}
		}
	}
	return prints
}

// samePlace reports whether two prints are of one element, as far as its id or else its place and record tell.
func samePlace(a, b strategies.Element) bool {
	if a.ID != "" || b.ID != "" || a.TestID != b.TestID {
		return a.ID != "" && a.ID == b.ID
	}
	return a.Path == b.Path && a.Record == b.Record && a.Heading == b.Heading && (a.Text == b.Text || !a.Item && !respell.Control(a))
}

// transient reports whether the baseline has seen the recorded element without a class that it also had.
func (s *search) transient(class string) bool {
	return s.print != nil && slices.ContainsFunc(s.neighbours(), func(other *sidecar.Print) bool {
		return samePlace(s.print.Element, other.Element) && slices.Contains(s.print.Element.Classes, class) && !slices.Contains(other.Element.Classes, class)
	})
}
