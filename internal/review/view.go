package review

import (
	"cmp"
	"strings"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// These are the types of page/types.js.

type overview struct {
	Module  string `json:"module"`
	Problem string `json:"problem,omitempty"`
	Rows    []row  `json:"rows"`
}

type row struct {
	ID      string          `json:"id"`
	Group   group           `json:"group"`
	State   state           `json:"state"`
	Sure    bool            `json:"sure,omitempty"`
	Outcome sidecar.Outcome `json:"outcome"`
	Score   int             `json:"score"`
	Where   string          `json:"where"`
	Locator string          `json:"locator"`
	New     string          `json:"new,omitempty"`
	Tests   []string        `json:"tests"`
	Changes []string        `json:"changes"`
}

type cardView struct {
	row
	// Change is what happened in the UI, where the notes do not say.
	Change     string          `json:"change,omitempty"`
	Notes      []string        `json:"notes,omitempty"`
	Candidates []candidateView `json:"candidates"`
	Picked     int             `json:"picked"`
	CanUndo    bool            `json:"canUndo"`
	// Approved is the locator that this session wrote, and Written its diff.
	Approved string `json:"approved,omitempty"`
	Written  string `json:"written,omitempty"`

	Recorded *strategies.Element `json:"recorded,omitempty"`
	Before   *sidecar.Shot       `json:"before,omitempty"`
	After    *sidecar.Shot       `json:"after,omitempty"`
	Page     string              `json:"page,omitempty"`
	Reason   string              `json:"reason,omitempty"`
	Cause    sidecar.Cause       `json:"cause,omitempty"`
	Failure  string              `json:"failure,omitempty"`
	Method   sidecar.Method      `json:"method,omitempty"`
	Gate     string              `json:"gate,omitempty"`
	Duration time.Duration       `json:"duration,omitempty"`
	Steps    []sidecar.Step      `json:"steps,omitempty"`

	Calls     int        `json:"calls"`
	SomeCalls []callView `json:"someCalls"`
}

type candidateView struct {
	strategies.Candidate
	Summary  string         `json:"summary"`
	Locator  string         `json:"locator,omitempty"`
	Rejected bool           `json:"rejected"`
	Outline  strategies.Box `json:"outline,omitzero"`
}

type callView struct {
	Test    string          `json:"test"`
	Method  string          `json:"method"`
	Where   string          `json:"where"`
	Verdict sidecar.Verdict `json:"verdict"`
}

// listedCalls is as many as anyone reads of the calls through one helper.
const listedCalls = 20

func (b *board) overview() overview {
	rows := make([]row, len(b.cards))
	for i, c := range b.cards {
		rows[i] = b.row(c)
	}
	return overview{b.module, b.problem, rows}
}

func (b *board) row(c *card) row {
	lead := c.lead()
	return row{
		ID: c.id, Group: c.group, State: b.state(c), Sure: b.sure(c), Outcome: lead.Outcome, Score: lead.Best().Score,
		Where: where(c.site), Locator: lead.name, New: c.replacement(0),
		Tests:   distinct(c.events, func(e event) string { return e.Test }),
		Changes: distinct(c.events, func(e event) string { return report.Change(*e.Event) }),
	}
}

func (b *board) cardView(c *card) cardView {
	lead := c.lead()
	view := cardView{
		row: b.row(c), Notes: b.notes(c), Candidates: []candidateView{}, Picked: b.picked(c), CanUndo: b.canUndo(c),
		Recorded: lead.Recorded, Before: lead.Before, After: lead.After, Page: lead.Page, Reason: lead.Reason, Cause: lead.Cause, Failure: lead.Failure,
		Method: lead.Method, Gate: lead.Gate, Duration: lead.Duration, Steps: lead.Steps, Calls: len(c.events),
	}
	if lead.Outcome == sidecar.Healed || lead.Outcome == sidecar.Refused {
		view.Change = report.Change(*lead.Event)
	}
	for i, candidate := range lead.Candidates {
		view.Candidates = append(view.Candidates, candidateView{
			Candidate: candidate.Candidate, Summary: candidate.Element.Summary(), Locator: c.replacement(i),
			Rejected: b.decided(c, i, false), Outline: outline(lead, i),
		})
	}
	if a := b.approval(c); a != nil {
		view.Written = a.diff
		if fix, chosen := a.options.Choices[lead.ID]; chosen {
			view.Approved = fix.Apply(lead.Locator).String()
		}
	}
	for _, e := range c.events[:min(len(c.events), listedCalls)] {
		call := callView{Test: e.Test, Method: e.Call, Verdict: e.Verdict}
		if len(e.Stack) > 0 {
			call.Where = where(e.Stack[0])
		}
		view.SomeCalls = append(view.SomeCalls, call)
	}
	return view
}

// notes say what the person should know before anything else.
func (b *board) notes(c *card) (notes []string) {
	lead := c.lead()
	switch state := b.state(c); {
	case state == approved && b.approval(c).candidate < 0:
		return []string{"Edited by hand, and not verified in the live page. Run the test."}
	case state == outdated:
		return []string{"The locator has been changed since this run. Run the test again."}
	case state == approved, state == applied, state == rejected:
		return nil
	case len(b.decisionsOn(c, true)) > 0:
		notes = append(notes, "Approved earlier, but not in the source yet.")
	}
	for _, rejection := range b.withheld(c) {
		notes = append(notes, "Rejected earlier, and so not offered: "+rejection.Element.Summary()+". Undo forgets that.")
	}
	switch {
	case lead.kind == report.NeedsReview:
		notes = append(notes, "Needs review: "+strings.TrimSuffix(cmp.Or(lead.held, lead.Reason, lead.kind.Meaning()), ".")+".")
	case lead.kind != report.Healed:
		notes = append(notes, strings.TrimSuffix(lead.kind.Meaning()+"\nReason: "+lead.Reason, "\nReason: "))
	}
	return notes
}

// outline is a candidate's place in the "after" picture. Only the first one's was measured;
// the others lie at their distance from it, unless the picture is scaled or the page has moved.
func outline(e event, candidate int) strategies.Box {
	if e.After == nil {
		return strategies.Box{}
	}
	shot, first, box := e.After.Box, e.Best().Element.Box, e.Candidates[candidate].Element.Box
	near := func(a, b int) bool { return max(a-b, b-a) <= 1 }
	switch {
	case candidate == 0:
		return shot
	case shot.W == 0 || box.W == 0 || !near(shot.W, first.W) || !near(shot.H, first.H):
		return strategies.Box{}
	}
	box.X, box.Y = box.X+shot.X-first.X, box.Y+shot.Y-first.Y
	return box
}

func where(site locator.Site) string {
	if site.File == "" {
		return ""
	}
	return site.String()
}

// distinct returns the values of a field of the events, each once, in the order met.
func distinct(events []event, field func(event) string) (values []string) {
	seen := map[string]bool{}
	for _, e := range events {
		if value := field(e); !seen[value] {
			seen[value], values = true, append(values, value)
		}
	}
	return values
}
