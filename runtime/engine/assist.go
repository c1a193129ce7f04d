package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/assist"
	"github.com/healfix/healfix/strategies"
)

// ask lets a person choose. Their time does not count against the call. With no choice, the call goes on as in suggest mode.
func (a *attempt) ask() (route, bool) {
	a.unattended = true
	if a.last == nil {
		a.findAgain("")
	}
	f := a.last
	if f == nil || f.search == nil {
		return route{}, false
	}
	f.complete(1)
	offered := slices.DeleteFunc(f.stored(), func(c sidecar.Candidate) bool { return len(c.Fixes) == 0 })
	question := assist.Question{
		Test: a.Test.id.Test, Call: a.Method, Locator: a.stored, Candidates: offered,
		Highlight: func(c sidecar.Candidate) error {
			if !f.search.document.Outline(c.Element.Ref) {
				return errors.New("it has left the page")
			}
			return nil
		},
		Check: func(chain locator.Chain) (sidecar.Candidate, error) { return a.checkTyped(f, chain) },
	}
	if len(a.Stack) > 0 {
		question.Where = a.Stack[0]
	}
	began, deadline := time.Now(), a.deadline
	a.deadline = time.Time{}
	answer, err := assist.Ask(question)
	f.search.document.Outline(0)
	a.step("assist", "", began, err)
	a.deadline = deadline
	a.credit(began)

	switch {
	case err != nil:
		a.Test.say(err.Error() + "; acting as in suggest mode")
	case answer.Rejected:
		a.learn(f, false, offered...)
		f.options = slices.DeleteFunc(f.options, func(o option) bool { return len(o.Fixes) > 0 })
	case answer.Choice != nil:
		at := slices.IndexFunc(f.options, func(o option) bool {
			return o.Element.Ref == answer.Choice.Element.Ref && len(o.Fixes) > 0 && o.Fixes[0].Links.String() == answer.Choice.Fixes[0].Links.String()
		})
		choice := f.options[at]
		f.options = slices.Insert(slices.Delete(f.options, at, at+1), 0, choice)
		f.chosen, f.save, f.unproven, a.unattended = true, answer.Save, "", false
		a.learn(f, true, f.stored()[0])
		a.after = a.pictureAfter(a.boxAt(choice.chains[0]))
		r := a.heal(f)
		r.limit = 0
		return r, true
	}
	return route{}, false
}

// checkTyped resolves a locator that a person typed, and adds it to the finding.
func (a *attempt) checkTyped(f *finding, chain locator.Chain) (sidecar.Candidate, error) {
	look, err := a.lookAt(chain, true)
	switch {
	case err != nil:
		return sidecar.Candidate{}, errors.New(a.errorText(err))
	case look.Count == 0 || look.Count > 1 && !a.kind.list:
		return sidecar.Candidate{}, fmt.Errorf("it matches %d elements", look.Count)
	}
	look.Element.Ref = look.Ref
	o := option{Candidate: sidecar.Candidate{Candidate: strategies.Candidate{Element: look.Element, Score: 100, Reasons: []string{"it was typed in assist mode"}}}, spelt: true}
	if a.addSpelling(&o, chain); len(o.Fixes) == 0 {
		return sidecar.Candidate{}, errors.New("it is the original, or holds a value that the test has typed")
	}
	f.options = append(f.options, o)
	return o.Candidate, nil
}

func (a *attempt) learn(f *finding, approved bool, candidates ...sidecar.Candidate) {
	if !a.config.Learning {
		return
	}
	var decisions []sidecar.Decision
	for _, c := range candidates {
		decision := sidecar.Decision{Locator: a.site.key, Page: f.page.Path, Approved: approved, Element: c.Element}
		if approved {
			decision.Fix = &c.Fixes[0]
		}
		decisions = append(decisions, decision)
	}
	a.fault(a.Test.archive.lessons.add(decisions...))
}
