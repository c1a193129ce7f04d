package main

import (
	"encoding/json"
	"fmt"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/runtime/facts"
	"github.com/healfix/healfix/strategies"
)

type pageCase struct {
	label
	OldPage  string `json:"old_page"`
	OldXPath string `json:"old_xpath"`
	NewPage  string `json:"new_page"`
}

func pageTrials(dir string) ([]trial, error) {
	cases, err := readLines[pageCase](dir, "pages-cases.jsonl")
	if err != nil {
		return nil, err
	}
	browser, stop, err := browsertest.Launch(playwright.Run)
	if err != nil {
		return nil, err
	}
	defer stop()
	var older, newer viewer
	for _, v := range []*viewer{&older, &newer} {
		if err := v.start(browser, dir); err != nil {
			return nil, err
		}
	}
	var trials []trial
	for _, c := range cases {
		more, err := c.trials(&older, &newer)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.ID, err)
		}
		trials = append(trials, more...)
	}
	return trials, nil
}

func (c pageCase) trials(older, newer *viewer) ([]trial, error) {
	text, err := older.read(c.OldPage, c.OldXPath, `JSON.stringify(facts.fingerprint(el))`)
	if err != nil {
		return nil, err
	}
	var want strategies.Fingerprint
	if err := json.Unmarshal([]byte(text), &want); err != nil {
		return nil, err
	}
	want.Tidy()

	var trials []trial
	for _, removed := range []bool{false, true} {
		xpath, expression := "/html", `facts.snapshot()`
		if removed {
			if c.Remove == "" {
				break
			}
			xpath, expression = c.Remove, `{
				const gap = document.createComment('');
				el.replaceWith(gap);
				try { return facts.snapshot() } finally { gap.replaceWith(el) }
			}`
		}
		if text, err = newer.read(c.NewPage, xpath, expression); err != nil {
			return nil, err
		}
		now, err := facts.DecodeSnapshot(text)
		if err != nil {
			return nil, err
		}
		trials = append(trials, trial{c.label, removed, want, now})
	}
	return trials, nil
}

// A viewer is a tab that shows the set's pages at one address, and lets no request out.
type viewer struct {
	page             playwright.Page
	dir, shown, html string
}

const viewerURL = "http://localhost/"

func (v *viewer) start(browser playwright.Browser, dir string) (err error) {
	v.dir = dir
	if v.page, err = browser.NewPage(); err != nil {
		return err
	}
	return v.page.Route("**/*", func(route playwright.Route) {
		if request := route.Request(); request.URL() == viewerURL && request.Frame() == v.page.MainFrame() {
			_ = route.Fulfill(playwright.RouteFulfillOptions{Body: v.html, ContentType: new("text/html; charset=utf-8")})
		} else {
			_ = route.Abort()
		}
	})
}

// read runs the body of an arrow function in a page. It can use facts, and el for the element at xpath.
func (v *viewer) read(name, xpath, body string) (text string, err error) {
	if v.shown != name {
		if v.html, err = readFile(v.dir, name); err != nil {
			return "", err
		}
		if _, err := v.page.Goto(viewerURL); err != nil {
			return "", err
		}
		v.shown = name
	}
	value, err := v.page.Evaluate(`xpath => ((facts, el) => `+body+`)(`+facts.Script+
		`, document.evaluate(xpath, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue)`, xpath)
	text, _ = value.(string)
	return text, err
}
