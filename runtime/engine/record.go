package engine

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

const (
	// A check that took longer than this has waited, and may have ended on another element than it began with.
	promptCheck   = 40 * time.Millisecond
	maxLookAlikes = 12
)

// meet takes in the element that the original reaches, before the call can change it.
func (a *attempt) meet() {
	if a.kind.waits && !a.kind.acts && a.look.Fingerprint == nil {
		// What a waiting check sees first may be on its way out, and is not worth a closer look yet.
		a.seen = a.recognise()
	} else {
		a.seen = a.printOf()
	}
	if a.kind.acts {
		a.pictureBefore()
	}
	a.meetFrame()
	a.harden()
}

// meetAfter takes in the element that a waiting check ended on.
func (a *attempt) meetAfter(took time.Duration, succeeded bool) {
	switch {
	case a.kind.absence:
		// An element that stays, hidden, is worth knowing: if its locator breaks, the check passes on nothing.
		if a.look.Count > 0 && succeeded && !a.site.provesAbsence() && a.lookAgain() && a.look.Count > 0 {
			a.seen = a.printOf()
		}
	case (a.works() || succeeded) && (a.seen == nil || took > promptCheck):
		before := a.look
		if a.lookAgain() && a.works() {
			a.seen = a.printOf()
		} else if succeeded {
			a.look = before
		}
	}
}

// recognise returns the print that is plainly of the element in the last look, if there is one.
func (a *attempt) recognise() *sidecar.Print {
	same := func(print *sidecar.Print) bool {
		return strategies.Same(print.Element, a.look.Element) && strategies.SamePage(print.Page, a.look.Page)
	}
	var recent []*sidecar.Print
	a.locked(func() { recent = slices.Clone(a.site.recent) })
	expected := a.site.expected(a.visit, a.look.Page)
	if expected != nil && same(expected) {
		return a.withNewLookAlikes(expected, recent)
	}
	if expected != nil && a.mayHaveDrifted(expected) {
		return nil
	}
	for _, print := range slices.Backward(recent) {
		if same(print) && (a.look.Hidden || !print.Element.Hidden) {
			return print
		}
	}
	return nil
}

// printOf returns the print to keep for the last look. An old one stays unless it is outdated, so that a baseline holds still.
func (a *attempt) printOf() *sidecar.Print {
	if print := a.recognise(); print != nil {
		return print
	}
	// Only a full look tells where the element is.
	if a.look.Fingerprint == nil {
		if !a.lookFully() {
			return nil
		}
		return a.printOf()
	}
	expected := a.site.expected(a.visit, a.look.Page)
	if expected != nil && (a.drifted(expected) || a.differsOnlyInPassing(expected)) {
		return expected
	}
	return a.freshPrint()
}

// lookFully makes the last look a full one, unless the element has gone meanwhile.
func (a *attempt) lookFully() bool {
	if a.look.Fingerprint == nil {
		if look, _ := a.lookAt(a.Chain, true); look.Fingerprint != nil {
			a.look = look
		}
	}
	return a.look.Fingerprint != nil
}

// freshPrint needs a full look.
func (a *attempt) freshPrint() *sidecar.Print {
	print := &sidecar.Print{Fingerprint: *a.look.Fingerprint, Distant: a.look.Distant, Peers: a.look.Peers, Canvases: a.look.Canvases, Images: a.look.Images}
	print.Tidy()
	for _, el := range a.look.Anchors {
		// An ancestor has only to be told from the others.
		el.Tidy()
		print.Anchors = append(print.Anchors, strategies.Element{
			Tag: el.Tag, Role: el.Role, ID: el.ID, TestID: el.TestID, Field: el.Field, Classes: el.Classes, Data: el.Data, Path: el.Path,
		})
	}
	// The print counts only if the call succeeds, and by then the element has shown.
	print.Element.Hidden = print.Element.Hidden && (!a.kind.visible || !a.kind.waits || a.kind.absence)
	return print
}

// differsOnlyInPassing reports whether the element is the recorded one with other codes, counts or content.
func (a *attempt) differsOnlyInPassing(print *sidecar.Print) bool {
	was, now := print.Element, a.look.Element
	if !a.kind.acts && was.Path == now.Path && (a.kind.readsText || a.kind.list) {
		now.Text, now.Name, now.Record = was.Text, was.Name, was.Record
	}
	page, pageNow := print.Page, a.look.Page
	page.MapText(lasting)
	pageNow.MapText(lasting)
	return sameLasting(was, now) && strategies.SamePage(page, pageNow)
}

func sameLasting(a, b strategies.Element) bool {
	a.MapText(lasting)
	b.MapText(lasting)
	return strategies.Same(a, b)
}

// lasting drops the words with digits, which may differ on every run.
func lasting(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }), " ")
}

// withNewLookAlikes adds the look-alikes that the app has gained, or a later heal could take one for the element.
// It only ever adds, so that content which comes and goes changes a baseline once at most.
func (a *attempt) withNewLookAlikes(print *sidecar.Print, recent []*sidecar.Print) *sidecar.Print {
	if a.look.Peers <= print.Peers || len(print.LookAlikes) >= maxLookAlikes || a.kind.list || slices.Contains(recent, print) {
		return print
	}
	for _, other := range recent {
		if other.Peers >= a.look.Peers && strategies.Same(other.Element, print.Element) {
			return other
		}
	}
	if !a.lookFully() {
		return print
	}
	fresh := a.freshPrint()
	grown := *print
	grown.LookAlikes, grown.Peers, grown.Sole = slices.Clone(print.LookAlikes), fresh.Peers, print.Sole && fresh.Sole
	for _, el := range fresh.LookAlikes {
		// Another row of a list that the print already has rows of tells nothing new.
		known := slices.ContainsFunc(grown.LookAlikes, func(old strategies.Element) bool {
			return sameLasting(old, el) || old.Tag == el.Tag && (old.Listed && el.Listed || old.Item && el.Item)
		})
		if !known && len(grown.LookAlikes) < maxLookAlikes {
			grown.LookAlikes = append(grown.LookAlikes, el)
		}
	}
	if len(grown.LookAlikes) == len(print.LookAlikes) {
		return print
	}
	return &grown
}

// record notes in the journal how the original locator did.
func (a *attempt) record(found, succeeded bool) {
	if a.side != nil && a.kind.acts && (succeeded || a.side.Outcome == sidecar.Drifted) {
		a.emitOnce(*a.side)
		a.side = nil
	}
	a.locked(func() {
		s := a.site
		s.matched = s.matched || a.look.Count > 0
		if a.side != nil || found && succeeded {
			s.pending = a.side
		}
		// A site that used to find its element is broken rather than absent, and keeps its past.
		s.absent = !found && (a.kind.absence || a.look.Count > 0 || len(s.sightings) > 0 || len(s.pastSightings()) == 0)
		if a.seen != nil && succeeded && (found || a.kind.absence) {
			s.note(sighting{a.visit, a.seen, a.look.Doc, a.look.Ref}, a.kind.acts)
		}
		if a.Method != frameMethod && (a.look.Count > 0 || s.absent && (succeeded || s.provesAbsence())) {
			s.use(sidecar.Use{Call: a.Method, Stack: a.Stack, Locator: a.stored, Page: a.look.Page.Path, Found: a.look.Count > 0})
		}
	})
}

// frameMethod is the call under which the iframe of a frame locator is recorded.
const frameMethod = "Frame"

// frameAttempt returns an attempt on the iframe that the chain leads into, if it leads into one.
func (a *attempt) frameAttempt() (*attempt, bool) {
	frames, _ := respell.SplitFrames(a.Chain)
	if len(frames) == 0 {
		return nil, false
	}
	owner, _ := respell.FrameOwner(frames)
	frame, ok := a.engine.begin(Call{Test: a.Test, Page: a.Page, Frame: a.Frame, Chain: owner, Method: frameMethod})
	frame.round = a.round
	return frame, ok
}

// meetFrame records the iframe too, as its locator can break by itself.
func (a *attempt) meetFrame() {
	if a.visit > 1 && a.Method != frameMethod {
		return
	}
	if frame, ok := a.frameAttempt(); ok && frame.lookAgain() && frame.works() {
		frame.seen = frame.printOf()
		frame.meetFrame()
		frame.side = nil
		frame.record(true, true)
	}
}
