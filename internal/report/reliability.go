package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/healfix/healfix/internal/sidecar"
)

// Reliability is one locator's record over many executions of tests.
type Reliability struct {
	Locator string `json:"locator"`
	// Runs counts the executions that used the locator, and Troubled those in which it needed help.
	Runs     int `json:"runs"`
	Troubled int `json:"troubled"`
	// Last is when it last needed help; Where and Cause are from that time.
	Last  time.Time `json:"last"`
	Where string    `json:"where"`
	Cause string    `json:"cause"`
}

// LeastReliable lists the locators that needed help in any of the executions, most often first.
func LeastReliable(history []sidecar.TestRun) []Reliability {
	records := map[string]Reliability{}
	for _, run := range history {
		troubled := map[string]bool{}
		for _, use := range run.Uses {
			troubled[use.Locator.String()] = false
		}
		for _, event := range run.Events {
			if !slices.Contains(helped, event.Outcome) {
				continue
			}
			name := event.Locator.String()
			troubled[name] = true
			if record := records[name]; !event.Time.Before(record.Last) {
				record.Last, record.Cause = event.Time, causeName(event)
				if len(event.Stack) > 0 {
					record.Where = event.Stack[0].String()
				}
				records[name] = record
			}
		}
		for name, trouble := range troubled {
			record := records[name]
			record.Locator = name
			record.Runs++
			if trouble {
				record.Troubled++
			}
			records[name] = record
		}
	}
	list := []Reliability{}
	for _, record := range records {
		if record.Troubled > 0 {
			list = append(list, record)
		}
	}
	slices.SortFunc(list, func(a, b Reliability) int {
		return cmp.Or(cmp.Compare(b.Troubled, a.Troubled), cmp.Compare(a.Runs, b.Runs), cmp.Compare(a.Locator, b.Locator))
	})
	return list
}
