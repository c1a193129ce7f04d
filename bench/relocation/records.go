package main

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/healfix/healfix/strategies"
)

// A record is an element of the set that has no HTML.
type record struct {
	Tag, ID, Class, Name, Href, Alt, Text, XPath string
	IsButton                                     bool   `json:"is_button"`
	Neighbours                                   string `json:"neighbor_text"`
	IDXPath                                      string `json:"id_xpath"`
	X, Y, W, H                                   int
}

type recordCase struct {
	label
	Target     record
	Candidates string
}

func recordTrials(dir string) ([]trial, error) {
	cases, err := readLines[recordCase](dir, "records-cases.jsonl")
	if err != nil {
		return nil, err
	}
	pages := map[string][]record{}
	var trials []trial
	for _, c := range cases {
		if pages[c.Candidates] == nil {
			if pages[c.Candidates], err = readLines[record](dir, c.Candidates); err != nil {
				return nil, err
			}
		}
		want, page := c.fingerprint(cases), pages[c.Candidates]
		trials = append(trials, trial{c.label, false, want, snapshotOf(page)})
		if c.Remove != "" {
			trials = append(trials, trial{c.label, true, want, snapshotOf(remove(page, c.Remove))})
		}
	}
	return trials, nil
}

// mostLookAlikes is as many as the page script keeps.
const mostLookAlikes = 6

// fingerprint takes the nearest other targets of the old page for look-alikes: nothing else is known of it.
func (c recordCase) fingerprint(cases []recordCase) strategies.Fingerprint {
	want := strategies.Fingerprint{Element: c.Target.element()}
	for _, other := range cases {
		a, b := c.Target.XPath+"/", other.Target.XPath+"/"
		if other.Candidates == c.Candidates && !strings.HasPrefix(a, b) && !strings.HasPrefix(b, a) {
			want.LookAlikes = append(want.LookAlikes, other.Target.element())
		}
	}
	distance := func(e strategies.Element) float64 {
		if e.Text != "" && strings.EqualFold(e.Text, want.Element.Text) {
			return 0
		}
		return math.Hypot(float64(e.Box.X-c.Target.X), float64(e.Box.Y-c.Target.Y))
	}
	slices.SortStableFunc(want.LookAlikes, func(a, b strategies.Element) int { return cmp.Compare(distance(a), distance(b)) })
	want.LookAlikes = want.LookAlikes[:min(len(want.LookAlikes), mostLookAlikes)]
	want.Tidy()
	return want
}

func snapshotOf(records []record) strategies.Snapshot {
	var now strategies.Snapshot
	refs := map[string]int{}
	for i, r := range records {
		e := r.element()
		e.Ref, refs[r.XPath] = i+1, i+1
		for path := r.XPath; e.Parent == 0 && strings.Contains(path, "/"); e.Parent = refs[path] {
			path = path[:strings.LastIndexByte(path, '/')]
		}
		now.Elements = append(now.Elements, e)
	}
	return now
}

var (
	roles     = map[string]string{"a": "link", "button": "button", "input": "textbox", "textarea": "textbox", "select": "combobox", "li": "listitem", "svg": "img"}
	landmarks = map[string]string{"header": "banner", "footer": "contentinfo", "nav": "navigation", "aside": "complementary", "main": "main", "form": "form"}
	holderID  = regexp.MustCompile(`^//\*\[@id='([^']*)'\]/`)
)

// element gives a record the form in which the page script would have reported it.
func (r record) element() strategies.Element {
	e := strategies.Element{
		Tag: r.Tag, Role: roles[r.Tag], ID: r.ID, Classes: strings.Fields(r.Class), Field: r.Name, Href: address(r.Href), Alt: r.Alt,
		Text: shorten(r.Text), Near: shorten(strings.Replace(r.Neighbours, r.Text, "", 1)), Path: r.XPath,
		Box: strategies.Box{X: r.X, Y: r.Y, W: r.W, H: r.H}, Clickable: r.IsButton,
	}
	switch {
	case r.Tag == "input" && r.IsButton:
		e.Role = "button"
	case r.Tag == "input" || r.Tag == "textarea":
		e.Placeholder, e.Text = e.Text, ""
	}
	if id := holderID.FindStringSubmatch(r.IDXPath); id != nil {
		e.Within = append(e.Within, "#"+id[1])
	}
	for _, step := range slices.Backward(strings.Split(r.XPath, "/")) {
		if tag, _, _ := strings.Cut(step, "["); landmarks[tag] != "" {
			e.Within = append(e.Within, landmarks[tag])
		}
	}
	return e
}

func shorten(text string) string {
	const limit = 120 // the page script's
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}

// address drops the query. The browser resolved these addresses, so "#" came out as the home page's.
func address(href string) string {
	u, err := url.Parse(href)
	if err != nil || u.Host == "" || strings.HasSuffix(href, "#") {
		return ""
	}
	if u.Fragment != "" {
		return "//" + u.Hostname() + u.Path + "#" + u.Fragment
	}
	return "//" + u.Hostname() + u.Path
}

// remove deletes a subtree as the data set's refusal test prescribes.
func remove(records []record, root string) []record {
	var rest []record
	var dropped, last string
	for _, r := range records {
		if strings.HasPrefix(r.XPath, root) && (last == "" || !strings.HasPrefix(r.XPath, last)) {
			dropped, last = strings.TrimSpace(dropped+" "+r.Text), r.XPath
		}
	}
	bracket := strings.LastIndexByte(root, '[')
	siblings := root[:bracket+1]
	gap, _ := strconv.Atoi(strings.TrimSuffix(root[bracket+1:], "]"))
	for _, r := range records {
		if strings.HasPrefix(r.XPath, root) {
			continue
		}
		if strings.HasPrefix(root, r.XPath) {
			r.Text = strings.Replace(r.Text, dropped, "", 1)
		}
		// The id_xpath needs no such care: only its id is used.
		if tail, ok := strings.CutPrefix(r.XPath, siblings); ok {
			digits, below, _ := strings.Cut(tail, "]")
			if index, _ := strconv.Atoi(digits); index > gap {
				r.XPath = fmt.Sprintf("%s%d]%s", siblings, index-1, below)
			}
		}
		rest = append(rest, r)
	}
	return rest
}
