package assist

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

// A dialog is one question, from showing it to the answer.
type dialog struct {
	Question
	*console
}

var (
	chooseCommand = regexp.MustCompile(`^\d+$`)
	// The space keeps h1 to h6 free for use as selectors.
	highlightCommand = regexp.MustCompile(`^h(?:\s+(\d+))?$`)
)

func (d *dialog) run() (Answer, error) {
	d.showQuestion()
	for {
		line, err := d.prompt("healfix> ")
		if err != nil {
			return Answer{}, err
		}
		var choice *sidecar.Candidate
		switch {
		case line == "":
			d.showCommands()
		case line == "?":
			d.showQuestion()
		case line == "s", line == "r" && len(d.Candidates) == 0:
			d.say("Skipped. The call fails, and nothing is remembered.")
			return Answer{}, nil
		case line == "r":
			d.say("Rejected. The call fails.")
			return Answer{Rejected: true}, nil
		case highlightCommand.MatchString(line):
			if candidate := d.numbered(cmp.Or(highlightCommand.FindStringSubmatch(line)[1], "1")); candidate != nil {
				d.highlight(*candidate)
			}
		case chooseCommand.MatchString(line):
			choice = d.numbered(line)
		default:
			if choice, err = d.typed(line); err != nil {
				return Answer{}, err
			}
		}
		if choice != nil {
			return d.settle(choice), nil
		}
	}
}

func (d *dialog) showQuestion() {
	d.say("\nhealfix: %s is paused at %s", cmp.Or(d.Test, "the run"), d.Where)
	d.say("%s cannot go on with %s\n", d.Call, d.Locator)
	if len(d.Candidates) == 0 {
		d.say("  Nothing on the page looks like its element.\n")
	}
	for i, candidate := range d.Candidates {
		d.say("  [%s] score %s: %s", i+1, candidate.Score, candidate.Element.Summary())
		if replacement := d.replacement(candidate); replacement != nil {
			d.say("      %s", replacement)
		}
		if candidate.Doubt != strategies.DoubtNone {
			d.say("      ! doubt: %s", candidate.Doubt)
		}
		for _, reason := range candidate.Reasons {
			d.say("      - %s", reason)
		}
		d.say("")
	}
	d.showCommands()
}

func (d *dialog) showCommands() {
	if len(d.Candidates) > 0 {
		d.say("  N    approve candidate N and go on with it")
		d.say("  h N  highlight candidate N on the page")
		d.say("  r    reject all candidates")
	}
	d.say("  s    skip, and let the call fail")
	d.say("  ?    show the question again")
	d.say(`  or type a locator, such as #save or GetByRole("button", Name: "Save")`)
	d.say("Waiting up to %s.", time.Until(d.deadline()).Round(time.Second))
}

func (d *dialog) replacement(candidate sidecar.Candidate) locator.Chain {
	return sidecar.Event{Locator: d.Locator, Candidates: []sidecar.Candidate{candidate}}.Replacement()
}

// numbered returns the candidate with that number, or says why it cannot be used.
func (d *dialog) numbered(number string) *sidecar.Candidate {
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(d.Candidates) {
		d.say("There is no candidate %s.", number)
		return nil
	}
	if d.replacement(d.Candidates[n-1]) == nil {
		d.say("No locator was found that reaches candidate %s alone; type one.", n)
		return nil
	}
	return &d.Candidates[n-1]
}

func (d *dialog) highlight(candidate sidecar.Candidate) {
	if err := d.Highlight(candidate); err != nil {
		d.say("Cannot highlight it: %s", err)
		return
	}
	d.say("Highlighted %s.", candidate.Element.Summary())
}

// typed checks a locator on the live page, and has the person confirm the element that it reaches.
func (d *dialog) typed(text string) (*sidecar.Candidate, error) {
	chain, err := locator.Parse(text)
	if err != nil {
		d.say("That is no locator: %s", err)
		return nil, nil
	}
	candidate, err := d.Check(chain)
	if err != nil {
		d.say("%s will not do: %s", chain, err)
		return nil, nil
	}
	d.say("%s reaches %s.", chain, candidate.Element.Summary())
	if err := d.Highlight(candidate); err != nil {
		d.say("Cannot highlight it: %s", err)
	}
	if use, err := d.confirm("Use it?"); !use {
		return nil, err
	}
	return &candidate, nil
}

func (d *dialog) settle(choice *sidecar.Candidate) Answer {
	// The choice stands even if the person has left since making it.
	save, _ := d.confirm("Save it to the source too?")
	d.say("Going on with %s.", d.replacement(*choice))
	return Answer{Choice: choice, Save: save}
}

func (d *dialog) confirm(question string) (bool, error) {
	for {
		line, err := d.prompt(question + " [y/N] ")
		switch strings.ToLower(line) {
		case "y", "yes":
			return true, nil
		case "", "n", "no":
			return false, err
		}
	}
}
