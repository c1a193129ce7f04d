// Package probe asks a document for facts. Its scripts decide nothing, and change nothing but the scroll position.
package probe

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/facts"
)

var (
	//go:embed core.js
	coreScript string
	//go:embed search.js
	searchScript string
	//go:embed scroll.js
	scrollScript string
	//go:embed cover.js
	coverScript string
)

// The scripts live under a symbol that no enumeration of the window's names shows.
const (
	home     = `globalThis[Symbol.for('healfix')]`
	dispatch = `return ` + home + `?.run(args, matches) ?? null`
)

var (
	installCore = `if (!` + home + `) Object.defineProperty(globalThis, Symbol.for('healfix'), {value: (` + facts.InOneScope(coreScript) + "\n)(" + facts.Script + "\n)});"
	installAll  = installCore + "(" + searchScript + "\n)(" + home + ");(" + scrollScript + "\n)(" + home + ");(" + coverScript + "\n)(" + home + ");"
)

// ErrUnanswered means that the page did not reply in time, as while a script or a native dialog blocks it.
var ErrUnanswered = errors.New("the page does not answer")

// A Probe reads the documents that can be reached from one frame.
type Probe struct {
	Frame           browser.Frame
	TestIDAttribute string
	// Activation numbers a call that is about to click or press a key, and so may open a layer. It is 0 for any other.
	Activation int
	// Fresh, if set, is true when the scripts are surely not in the document yet, which saves asking.
	Fresh func() bool
	// Patience gives the time that the next reply may take.
	Patience func() time.Duration
}

type args = map[string]any

// ask runs an operation on the chain's matches and decodes its answer into result.
// A nil chain stands for the frame's own document.
func (p Probe) ask(op string, chain locator.Chain, with args, result any) error {
	text, err := p.askText(op, chain, with)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), result)
}

func (p Probe) askText(op string, chain locator.Chain, with args) (string, error) {
	request := args{"op": op, "testIdAttribute": p.TestIDAttribute, "activation": p.Activation}
	for name, value := range with {
		request[name] = value
	}
	install := installAll
	if op == "look" {
		install = installCore
	}
	answer, err := within(p.Patience(), func() (any, error) {
		if p.Fresh != nil && p.Fresh() {
			return p.evaluate(install, chain, request)
		}
		answer, err := p.evaluate("", chain, request)
		if answer == nil && err == nil {
			return p.evaluate(install, chain, request)
		}
		return answer, err
	})
	text, _ := answer.(string)
	return text, err
}

func (p Probe) evaluate(install string, chain locator.Chain, request args) (any, error) {
	if chain == nil {
		return p.Frame.Evaluate(`args => {const matches = args.css ? [...document.querySelectorAll(args.css)] : [];`+install+dispatch+`}`, request)
	}
	return p.Frame.EvaluateAll(chain, `(matches, args) => {`+install+dispatch+`}`, request)
}

// within bounds a call that Playwright would let wait for ever.
func within(limit time.Duration, call func() (any, error)) (any, error) {
	type reply struct {
		answer any
		err    error
	}
	replies := make(chan reply, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				replies <- reply{err: fmt.Errorf("panic: %v", cause)}
			}
		}()
		answer, err := call()
		replies <- reply{answer, err}
	}()
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case r := <-replies:
		return r.answer, r.err
	case <-timer.C:
		return nil, ErrUnanswered
	}
}

// plainCSS returns the chain as a selector that the document can run itself, at a quarter of Playwright's cost.
func plainCSS(chain locator.Chain) (string, bool) {
	if len(chain) != 1 || chain[0].Method != "Locator" || len(chain[0].Options) > 0 {
		return "", false
	}
	css, ok := chain[0].Selector()
	if !ok {
		return "", false
	}
	parsed, err := selector.Parse(css)
	return css, err == nil && parsed.PlainCSS()
}
