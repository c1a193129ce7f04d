package probe

import (
	"errors"
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/facts"
	"github.com/healfix/healfix/strategies"
)

// A Document is the probe's own frame, or one that frame locators lead to.
type Document struct {
	probe Probe
	root  locator.Chain
}

// Document returns the document behind the links that lead into frames; no links is the probe's own.
func (p Probe) Document(frames locator.Chain) Document {
	if len(frames) == 0 {
		return Document{probe: p}
	}
	return Document{p, frames.Then(locator.Select(":root"))}
}

// Exists reports whether the frame links lead anywhere.
func (d Document) Exists() bool {
	if d.root == nil {
		return true
	}
	matches, err := d.probe.Resolve(d.root)
	return err == nil && len(matches.Refs) > 0
}

// Look tells of the document alone. With no match in a frame, Playwright would answer for the outer one.
func (d Document) Look() (look Look, err error) {
	err = d.probe.ask("look", d.root, args{"activation": 0}, &look)
	return Look{Doc: look.Doc, Page: look.Page, Canvases: look.Canvases, Images: look.Images}, err
}

// Snapshot returns every element, and the document's name.
func (d Document) Snapshot() (strategies.Snapshot, string, error) {
	answer, err := d.probe.askText("snapshot", d.root, nil)
	if err != nil {
		return strategies.Snapshot{}, "", err
	}
	doc, text, _ := strings.Cut(answer, "\n")
	snapshot, err := facts.DecodeSnapshot(text)
	return snapshot, doc, err
}

// A Node is an element's attributes.
type Node struct {
	Ref        int
	Tag        string
	Attributes map[string]string
}

// Lineage returns the element and then its ancestors.
func (d Document) Lineage(ref int) ([]Node, error) {
	var nodes []Node
	err := d.probe.ask("lineage", d.root, args{"ref": ref}, &nodes)
	if err == nil && len(nodes) == 0 {
		err = errors.New("the element has left the page")
	}
	return nodes, err
}

// Connected reports whether the element is still in the document.
func (d Document) Connected(ref int) bool { return d.yes("connected", args{"ref": ref}) }

// Outline marks an element for a person to see; ref 0 removes the mark.
func (d Document) Outline(ref int) bool { return d.yes("outline", args{"ref": ref}) }

// Activity tells whether a document is still on the move.
type Activity struct {
	Doc string
	// Changes counts mutations since the document was first probed.
	Changes                              int
	Loading, Busy, Animating, Background bool
}

// Activity samples the document.
func (d Document) Activity() (activity Activity, err error) {
	err = d.probe.ask("activity", d.root, nil, &activity)
	return activity, err
}

// ScrollStep scrolls one screen further through the document and its scroll containers, or reports that all are done.
func (d Document) ScrollStep() bool { return d.yes("scrollStep", nil) }

// EndScroll ends a series of steps, and returns to where it began unless stay is set.
func (d Document) EndScroll(stay bool) {
	if stay {
		d.yes("scrollKeep", nil)
	} else {
		d.yes("scrollBack", nil)
	}
}

func (d Document) yes(op string, with args) bool {
	var answer bool
	return d.probe.ask(op, d.root, with, &answer) == nil && answer
}

// ScrollTo brings the chain's first match onto the screen, and reports whether it had to.
func (p Probe) ScrollTo(chain locator.Chain) bool { return Document{p, chain}.yes("scrollTo", nil) }
