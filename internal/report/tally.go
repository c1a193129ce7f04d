package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// Totals counts tests and events.
type Totals struct {
	Tests           int `json:"tests"`
	Passed          int `json:"passed"`
	PassedByHealing int `json:"passedByHealing"`
	Failed          int `json:"failed"`
	Skipped         int `json:"skipped"`
	Unknown         int `json:"unknown"`

	// Calls counts all the calls that needed help.
	Calls Row `json:"calls"`
	// ByStrategy has a row for each strategy that rated a call's best candidate, and one for OCR.
	ByStrategy []Row `json:"byStrategy"`
	// ByTest leaves out tests that needed no help.
	ByTest  []Row `json:"byTest"`
	ByCause []Row `json:"byCause"`
}

// A Row counts calls that needed help, by how they ended. Rows come busiest first.
type Row struct {
	Name  string `json:"name,omitempty"`
	Calls int    `json:"total"`
	// Healed calls went on with another locator or by OCR, whether or not the fix may be applied unasked.
	Healed    int `json:"healed"`
	Recovered int `json:"recovered"`
	// Suggested calls failed with a candidate that waits for review; Refused ones without.
	Suggested int `json:"suggested"`
	Refused   int `json:"refused"`
	// MeanScore is that of the heals; for a strategy, the mean of its own scores in them.
	MeanScore float64 `json:"meanScore"`

	scores int
}

// Success is the percentage of calls that went on.
func (r Row) Success() int { return 100 * (r.Healed + r.Recovered) / max(r.Calls, 1) }

func (r *Row) add(event sidecar.Event, score int) {
	r.Calls++
	switch event.Outcome {
	case sidecar.Healed:
		r.Healed++
		r.scores += score
		r.MeanScore = math.Round(10*float64(r.scores)/float64(r.Healed)) / 10
	case sidecar.Recovered:
		r.Recovered++
	case sidecar.Review:
		r.Suggested++
	default:
		r.Refused++
	}
}

type rows map[string]Row

func (rs rows) add(name string, event sidecar.Event, score int) {
	row := rs[name]
	row.Name = name
	row.add(event, score)
	rs[name] = row
}

func (rs rows) sorted() []Row {
	list := []Row{}
	for _, row := range rs {
		list = append(list, row)
	}
	slices.SortFunc(list, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Name, b.Name)) })
	return list
}

var helped = []sidecar.Outcome{sidecar.Healed, sidecar.Recovered, sidecar.Review, sidecar.Refused}

// Tally counts the runs.
func Tally(runs []sidecar.TestRun) Totals {
	var totals Totals
	byStrategy, byTest, byCause := rows{}, rows{}, rows{}
	for _, run := range runs {
		totals.countTest(run)
		for _, event := range run.Events {
			if !slices.Contains(helped, event.Outcome) {
				continue
			}
			score := event.Best().Score
			totals.Calls.add(event, score)
			byTest.add(TestName(run.TestID), event, score)
			byCause.add(causeName(event), event, score)
			for _, share := range sharesOf(event) {
				byStrategy.add(share.Strategy, event, share.Score)
			}
		}
	}
	totals.ByStrategy, totals.ByTest, totals.ByCause = byStrategy.sorted(), byTest.sorted(), byCause.sorted()
	return totals
}

func (t *Totals) countTest(run sidecar.TestRun) {
	if run.Test == "" {
		return
	}
	t.Tests++
	switch run.Verdict {
	case sidecar.Passed:
		t.Passed++
	case sidecar.PassedByHealing:
		t.PassedByHealing++
	case sidecar.Failed:
		t.Failed++
	case sidecar.Skipped:
		t.Skipped++
	default:
		t.Unknown++
	}
}

func sharesOf(event sidecar.Event) []strategies.Share {
	if event.Method == sidecar.ByOCR {
		return []strategies.Share{{Strategy: string(sidecar.ByOCR), Score: event.Best().Score}}
	}
	return event.Best().Shares
}

// TestName tells tests of the same name in different packages apart.
func TestName(test sidecar.TestID) string {
	name := cmp.Or(test.Test, "(outside any test)")
	if test.Package == "." {
		return name
	}
	return test.Package + "." + name
}
