package review

import "github.com/healfix/healfix/internal/report"

// Longer lists are cut, and the page says by how much.
const (
	listedChanges  = 10
	listedLocators = 20
)

type insights struct {
	Tests      string      `json:"tests"`
	Calls      tallyView   `json:"calls"`
	Strategies []tallyView `json:"strategies"`
	Causes     []causeView `json:"causes"`
	// Executions counts those of all tests that the sidecar still holds.
	Executions   int                  `json:"executions"`
	Locators     []report.Reliability `json:"locators"`
	MoreLocators int                  `json:"moreLocators"`
}

type tallyView struct {
	report.Row
	Success int `json:"success"`
}

type causeView struct {
	report.Row
	Changes     []report.Row `json:"changes"`
	MoreChanges int          `json:"moreChanges"`
}

func (b *board) insights() (insights, error) {
	history, err := b.store.History()
	if err != nil {
		return insights{}, err
	}
	totals, changes := report.Tally(b.runs), report.ByChange(b.runs)
	view := insights{
		Tests: totals.Verdicts(), Calls: tallyView{totals.Calls, totals.Calls.Success()},
		Strategies: []tallyView{}, Causes: []causeView{}, Executions: len(history),
	}
	for _, strategy := range totals.ByStrategy {
		view.Strategies = append(view.Strategies, tallyView{strategy, strategy.Success()})
	}
	for _, cause := range totals.ByCause {
		listed, more := head(changes[cause.Name], listedChanges)
		view.Causes = append(view.Causes, causeView{cause, listed, more})
	}
	view.Locators, view.MoreLocators = head(report.LeastReliable(history), listedLocators)
	return view, nil
}

func head[T any](list []T, limit int) (first []T, more int) {
	return list[:min(limit, len(list))], max(0, len(list)-limit)
}
