//go:build unix

package assist_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/ptytest"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/assist"
	"github.com/healfix/healfix/strategies"
)

// With ASKERS set, the test binary stands in for a suite: each name is a parallel test that asks, and prints its answer.
func TestMain(m *testing.M) {
	if os.Getenv("ASKERS") == "" {
		os.Exit(m.Run())
	}
	flag.Parse()
	var tests sync.WaitGroup
	for name := range strings.FieldsSeq(os.Getenv("ASKERS")) {
		tests.Go(func() {
			answer, err := assist.Ask(question(name))
			choice := "none"
			if answer.Choice != nil {
				choice = answer.Choice.Fixes[0].Links.String()
			}
			fmt.Printf("<%s choice=%s rejected=%t save=%t nobody=%t err=%v>\n", name, choice, answer.Rejected, answer.Save, errors.Is(err, assist.ErrNobodyThere), err)
		})
	}
	tests.Wait()
}

func question(test string) assist.Question {
	button := func(name string, score int, selector string) sidecar.Candidate {
		return sidecar.Candidate{
			Candidate: strategies.Candidate{Element: strategies.Element{Tag: "button", Name: name}, Score: score, Reasons: []string{"named " + name}},
			Fixes:     []locator.Fix{{To: 1, Links: locator.Chain{locator.Select(selector)}}},
		}
	}
	unreachable := button("\x1b]0;title\a\u202eevas", 40, "")
	unreachable.Fixes = nil
	return assist.Question{
		Test: test, Call: "Click", Where: locator.Site{File: "e2e/cart_test.go", Line: 12}, Locator: locator.Chain{locator.Select("#old")},
		Candidates: []sidecar.Candidate{button("Save", 85, "#save"), button("Keep", 72, "#keep"), unreachable},
		Highlight:  func(c sidecar.Candidate) error { fmt.Printf("(lit %s)\n", c.Element.Name); return nil },
		Check: func(chain locator.Chain) (sidecar.Candidate, error) {
			if chain.String() != `Locator("h1")` {
				return sidecar.Candidate{}, errors.New("it matches\x1b[2J nothing")
			}
			return button("Title", 0, "h1"), nil
		},
	}
}

// shell runs a script in which $SUITE is the stand-in suite.
func shell(script string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", script)
	cmd.Env = append(os.Environ(), "CI=", "ASKERS=TestA", "SUITE="+os.Args[0])
	return cmd
}

const (
	prompt = "healfix> "
	// go test gives a test binary no standard input either.
	suite = `"$SUITE" </dev/null`
)

func TestAnswers(t *testing.T) {
	for name, conversation := range map[string][]string{
		"approve":          {prompt, "2\n", "source too? [y/N]", "\n", `choice=Locator("#keep") rejected=false save=false nobody=false`},
		"approve and save": {prompt, "1\n", "source too?", "what\nY\n", `choice=Locator("#save") rejected=false save=true`},
		"leave after":      {prompt, "1\n", "source too?", "\x04", `choice=Locator("#save") rejected=false save=false nobody=false`},
		"reject":           {prompt, "r\n", "choice=none rejected=true save=false nobody=false"},
		"enter is no yes":  {prompt, "\n", "reject all", "s\n", "choice=none rejected=false save=false nobody=false"},
		"highlight":        {prompt, "h 2\n", "(lit Keep)", "h\n", "(lit Save)", "?\n", "is paused at", "s\n", "choice=none"},
		"wrong numbers":    {prompt, "0\n", "no candidate 0", "h 4\n", "no candidate 4", "3\n", "reaches candidate 3 alone", "s\n", "choice=none"},
		"end of input":     {prompt, "\x04", "nobody=true err=nobody to ask: the terminal's input has ended"},
		"type a locator": {
			prompt, "GetByText(\n", "That is no locator: expected a literal", ".none\n", `Locator(".none") will not do: it matches\x1b[2J nothing`,
			"h1\n", `reaches button "Title"`, "n\n", prompt, "page.Locator(`h1`)\n", "(lit Title)", "y\n", "source too?", "y\n", `choice=Locator("h1") rejected=false save=true`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ptytest.Start(t, shell(suite)).Converse(conversation...)
		})
	}
}

func TestQuestionShowsCandidatesAsPlainText(t *testing.T) {
	shown := ptytest.Start(t, shell(suite)).Expect(prompt)
	for _, want := range []string{"TestA is paused at e2e/cart_test.go:12", `Locator("#old")`, `[1] score 85: button "Save"`, `Locator("#keep")`, "- named Keep", `named \x1b]0;title\x07\u202eevas`, "Waiting up to 5m0s"} {
		if !strings.Contains(shown, want) {
			t.Errorf("the question lacks %q:\n%s", want, shown)
		}
	}
	if strings.ContainsAny(shown, "\x1b\a\u202e") {
		t.Errorf("controls reached the terminal: %q", shown)
	}
}

func TestEarlierTypingIsNoAnswer(t *testing.T) {
	session := ptytest.Start(t, shell("read start; "+suite))
	session.Type("\n1\ny\n")
	session.Expect(prompt)
	session.Type("s\n")
	session.Expect("choice=none rejected=false")
}

func TestTestsAndPackagesTakeTurns(t *testing.T) {
	session := ptytest.Start(t, shell(`ASKERS="A B" `+suite+` & ASKERS="C D" `+suite+"; wait"))
	asked := map[string]bool{}
	for range 4 {
		shown := session.Expect(prompt)
		// Stay a while, so that a test that did not wait for its turn would speak.
		for range 4 {
			session.Type("h\n")
			shown += session.Expect(prompt)
		}
		session.Type("s\n")
		shown += session.Expect("Skipped")
		askers := regexp.MustCompile(`(\w) is paused`).FindAllStringSubmatch(shown, -1)
		if len(askers) != 1 {
			t.Fatalf("%d tests asked at once:\n%s", len(askers), shown)
		}
		asked[askers[0][1]] = true
	}
	if len(asked) != 4 {
		t.Errorf("asked: %v", asked)
	}
}

func TestNobodyThere(t *testing.T) {
	for script, reason := range map[string]string{
		"CI=true " + suite:            "CI is set",
		"set -m; " + suite + " &wait": "the tests run in the background",
		suite + " -test.timeout=1s":   "go test's -timeout is nearly up",
	} {
		ptytest.Start(t, shell(script)).Expect("nobody=true err=nobody to ask: " + reason)
	}

	detached := shell(suite)
	detached.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if out, err := detached.CombinedOutput(); err != nil || !strings.Contains(string(out), "nobody=true err=nobody to ask: there is no terminal") {
		t.Errorf("without a terminal: %v\n%s", err, out)
	}
}

func TestAnUnansweredQuestionIsTheLast(t *testing.T) {
	session := ptytest.Start(t, shell(`ASKERS="A B C" `+suite))
	session.Expect(prompt)
	session.Type("\x04")
	if rest, err := session.Wait(); err != nil || strings.Contains(rest, prompt) || strings.Count(rest, "nobody=true") != 3 {
		t.Errorf("%v\n%s", err, rest)
	}
}
