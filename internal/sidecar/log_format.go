package sidecar

import "time"

const logSuffix = ".jsonl"

// A header is the first line of a log.
type header struct {
	stamp
	Run  string   `json:"run,omitempty"`
	Tags []string `json:"tags,omitempty"`
}

// A record is any later line. It holds one of the fields after Test.
type record struct {
	// Test numbers the executions of a log from 1, because parallel tests take turns to write.
	Test    int       `json:"test"`
	Begin   *begin    `json:"begin,omitempty"`
	Event   *Event    `json:"event,omitempty"`
	Uses    *useTable `json:"uses,omitempty"`
	Verdict Verdict   `json:"verdict,omitempty"`
}

type begin struct {
	TestID
	Time time.Time `json:"time"`
	// Filtered is set when a flag of the test binary may have left out some of the test's subtests.
	Filtered bool `json:"filtered,omitempty"`
}

var (
	verdicts = []Verdict{Passed, PassedByHealing, Failed, Skipped}
	outcomes = []Outcome{Healed, Followed, Recovered, Review, Refused, Drifted, Stale, Voided, Brittle, Fault}
)

func (v Verdict) passed() bool { return v == Passed || v == PassedByHealing }
