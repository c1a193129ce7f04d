// Package assist pauses a test at a broken locator and asks the person at the terminal.
//
// Under go test, standard input is not the terminal and output is held back, so it talks to the controlling
// terminal itself. Parallel tests and packages take turns. Every wait has an end.
package assist

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
)

// ErrNobodyThere is wrapped, with the reason, by every error of Ask.
var ErrNobodyThere = errors.New("nobody to ask")

// A Question is a broken locator and what might replace it.
type Question struct {
	Test, Call string
	Where      locator.Site
	Locator    locator.Chain
	// Candidates are ranked, and may be none.
	Candidates []sidecar.Candidate
	// Highlight marks a candidate on the live page.
	Highlight func(sidecar.Candidate) error
	// Check resolves a typed locator, which stands for the whole chain, to one element of the live page.
	Check func(locator.Chain) (sidecar.Candidate, error)
}

// An Answer is what the person decided. The zero Answer means that they skipped the question.
type Answer struct {
	// Choice is one of the question's candidates, or one that Check returned. It has at least one fix.
	Choice *sidecar.Candidate
	// Rejected is set when they turned down every candidate, and Save when Choice is to be written to the source.
	Rejected, Save bool
}

const (
	// answerLimit leaves time to look through the page with the browser's tools.
	answerLimit  = 5 * time.Minute
	pollInterval = 50 * time.Millisecond
)

var (
	started = time.Now()
	// asking is held by the one test of this process that has, or waits for, the terminal.
	asking = make(chan struct{}, 1)
	// unanswered holds why a question got no answer. Later ones would only wait again.
	unanswered atomic.Pointer[error]
)

// Ask puts the question to the person at the terminal, once it is this test's turn.
func Ask(question Question) (Answer, error) {
	answer, err := ask(question)
	if err != nil {
		return Answer{}, fmt.Errorf("%w: %w", ErrNobodyThere, err)
	}
	return answer, nil
}

func ask(question Question) (Answer, error) {
	if !slices.Contains([]string{"", "0", "false"}, strings.ToLower(os.Getenv("CI"))) {
		return Answer{}, errors.New("CI is set")
	}
	end := lastMoment()
	select {
	case asking <- struct{}{}:
		defer func() { <-asking }()
	case <-time.After(time.Until(end)):
		return Answer{}, errTestTimeout
	}
	if err := unanswered.Load(); err != nil {
		return Answer{}, *err
	}
	console, err := openConsole(end)
	if err != nil {
		return Answer{}, err
	}
	defer console.close()
	answer, err := (&dialog{Question: question, console: console}).run()
	if err != nil {
		unanswered.Store(&err)
		console.say("\nhealfix: %s; going on as in suggest mode", err)
	}
	return answer, err
}

var errTestTimeout = errors.New("go test's -timeout is nearly up (-timeout 0 lifts it)")

// lastMoment is when asking must end, for the test to finish and report before go test's -timeout kills it.
func lastMoment() time.Time {
	var timeout time.Duration
	if f := flag.Lookup("test.timeout"); f != nil {
		timeout, _ = time.ParseDuration(f.Value.String())
	}
	if timeout <= 0 {
		return time.Now().Add(24 * time.Hour)
	}
	return started.Add(timeout - min(timeout/3, time.Minute))
}
