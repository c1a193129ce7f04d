package strategies

import (
	"fmt"
	"slices"
	"strings"
)

// SamePage reports whether two pages are the same page of an app. It forgives a redesign, other ids
// in the URL and a reworded heading, but not a sign-in form, an error or other content at the same address.
func SamePage(a, b Page) bool {
	return !moved(a, b) && !detour(a, b) && !detour(b, a) && !replaced(a, b)
}

// moved reports whether the address differs by more than a prefix or one renamed segment
// of a page that otherwise reads the same.
func moved(a, b Page) bool {
	x, y := segments(a.Path), segments(b.Path)
	if a.Path == "" || b.Path == "" || slices.Equal(x, y) {
		return false
	}
	alike := len(a.Headings) > 0 && slices.Equal(a.Headings, b.Headings) && a.Title == b.Title &&
		(len(a.Controls)+len(b.Controls) == 0 || overlap(a.Controls, b.Controls) >= 0.6)
	return !alike || len(without(x, y)) > 1 || len(without(y, x)) > 1 || opposed(x, y)
}

func segments(path string) []string {
	return strings.FieldsFunc(strings.TrimSuffix(path, "index.html"), func(r rune) bool { return r == '/' || r == '#' || r == '!' })
}

// detour reports whether now is a sign-in or error page that stands in for was.
func detour(was, now Page) bool {
	if len(was.Headings) > 0 && len(now.Headings) > 0 && newPhrase(was.Headings[0]).says(newPhrase(now.Headings[0])) && keptControls(was, now) >= 0.5 {
		return false
	}
	alarming := func(p Page) bool {
		lead := newPhrase(p.Title + " " + strings.Join(p.Headings[:min(1, len(p.Headings))], ""))
		return lead.has(detourWords) || lead.contains(newPhrase("not found"))
	}
	// A sign-in page has little else on it, where a home page may have a password field among much.
	asksToSignIn := now.Password && !was.Password && len(now.Headings) <= 2 && keptControls(was, now) < 1
	return asksToSignIn && keptHeadings(was, now) < 1 || alarming(now) && !alarming(was) && (!was.Password || !now.Password)
}

// replaced reports whether the content is about something else, or has nothing left of what it had.
func replaced(a, b Page) bool {
	if len(a.Headings) == 0 || len(b.Headings) == 0 {
		return false
	}
	if otherSubject(a.Headings[0], b.Headings[0]) && !slices.Contains(b.Headings, a.Headings[0]) {
		return true
	}
	return keptHeadings(a, b) == 0 && len(a.Controls) > 0 && keptControls(a, b) <= 0.5 && keptControls(b, a) <= 0.5
}

func keptHeadings(was, now Page) float64 { return kept(was.Headings, now.Headings, 0.35) }

func keptControls(was, now Page) float64 { return kept(was.Controls, now.Controls, 0.55) }

// kept is the share of the old texts for which a new one is at least so alike.
func kept(was, now []string, alike float64) float64 {
	count := 0
	for _, text := range was {
		old := newPhrase(text)
		if slices.ContainsFunc(now, func(text string) bool { return old.likeness(newPhrase(text)) >= alike }) {
			count++
		}
	}
	return float64(count) / float64(max(len(was), 1))
}

// otherPage objects to every contender on another page, but for the header, menus and footer
// where only the content between them changed.
func (s *search) otherPage(*contender) verdict {
	if s.pageVerdict == nil {
		s.pageVerdict = &verdict{}
		was, now := s.want.Page, s.Page
		if s.query.ReadsText && slices.Contains(was.Headings, s.old.Text) {
			was.Headings, now.Headings = nil, nil // one of them is the expected value
		}
		if moved(was, now) || detour(was, now) || !s.old.inFurniture() && replaced(was, now) {
			*s.pageVerdict = verdict{DoubtWrongPage, limitPage, fmt.Sprintf("it was recorded on %s, and this is %s", s.want.Page, s.Page)}
		}
	}
	return *s.pageVerdict
}

// inFurniture reports whether the element is in what an app repeats on every page.
func (e *Element) inFurniture() bool {
	return shared(e.Within, []string{"banner", "navigation", "contentinfo"}) > 0
}

// String names the page in a reason.
func (p Page) String() string {
	name := p.Title
	if len(p.Headings) > 0 {
		name = p.Headings[0]
	}
	return strings.TrimSpace(fmt.Sprintf("%s %q", p.Path, name))
}
