package heal

import (
	"errors"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/engine"
)

func css(selector string) locator.Chain { return locator.Chain{locator.Select(selector)} }

func thisLine() int {
	_, _, line, _ := runtime.Caller(1)
	return line
}

func TestCoreCallsAreDescribed(t *testing.T) {
	page := open(t, `<form><input></form><select><option>a<option>b</select><iframe srcdoc="<p>in</p>"></iframe>`)
	calls := spyOn(page, nil)

	form, built := page.Locator("form"), thisLine()
	err, used := form.GetByRole("textbox").Fill("x", playwright.LocatorFillOptions{Timeout: new(20000.0)}), thisLine()
	ok(t, err)
	c := calls.last()
	equal(t, "the call", []any{c.Method, c.Args, c.Options, c.Timeout, c.FirstMatch, c.InHandler},
		[]any{"Fill", []any{"x"}, map[string]any{"Timeout": 20000.0}, 20 * time.Second, false, false})
	equal(t, "the chain", c.Chain.String(), `Locator("form").GetByRole("textbox")`)
	equal(t, "the lines", []int{c.Chain[0].Stack[0].Line, c.Chain[1].Stack[0].Line, c.Stack[0].Line}, []int{built, used, used})
	equal(t, "the stack", c.Stack, locator.Stack{{File: "runtime/heal/call_test.go", Line: used, Func: runtimePrefix + "heal." + t.Name()}})

	page.Context().SetDefaultTimeout(21000)
	must(page.SelectOption("select", playwright.SelectOptionValues{Labels: &[]string{"b"}}))
	c = calls.last()
	equal(t, "a selector method", []any{c.Args, c.Timeout, c.FirstMatch, c.Chain[0].Inline}, []any{[]any{"b"}, 21 * time.Second, true, true})
	must(page.InputValue("input", playwright.PageInputValueOptions{Strict: new(true)}))
	equal(t, "FirstMatch when strict", calls.last().FirstMatch, false)

	ok(t, NewAssertions(22000).Locator(form).Not().ToHaveText("other"))
	c = calls.last()
	equal(t, "an assertion", []any{c.Method, c.Negated, c.Timeout}, []any{"ToHaveText", true, 22 * time.Second})
	ok(t, form.WaitFor(playwright.LocatorWaitForOptions{State: playwright.WaitForSelectorStateAttached}))
	equal(t, "an enum", calls.last().Options, map[string]any{"State": "attached"})
	same(t, "the frame", calls.last().Frame, pageView{page.(*pageShim)}.Main())

	must(page.Frames()[1].Locator("p").Count())
	same(t, "a child frame", calls.last().Frame.(frameView).raw, page.Frames()[1].(*frameShim).rawFrame)
}

func TestCoreChainsRebuildExactly(t *testing.T) {
	page := open(t, "")
	for _, l := range []playwright.Locator{
		page.GetByRole("button", playwright.PageGetByRoleOptions{Name: regexp.MustCompile(`(?i)sa"ve`)}),
		page.GetByRole("heading", playwright.PageGetByRoleOptions{Level: new(2)}).GetByRole("button", playwright.LocatorGetByRoleOptions{Pressed: new(false)}),
		page.GetByText("a >> b", playwright.PageGetByTextOptions{Exact: new(true)}).Nth(0).Last().First(),
		page.GetByTestId("cart").GetByLabel("Name").GetByPlaceholder("").GetByAltText("alt").GetByTitle("title"),
		page.Locator("li", playwright.PageLocatorOptions{HasText: "x", HasNot: page.Locator("b").Or(page.Locator("i"))}),
		page.Locator("ul").Filter(playwright.LocatorFilterOptions{Visible: new(false)}).Locator(page.Locator("li")).And(page.Locator("*")),
		page.FrameLocator("iframe").FrameLocator("#inner").GetByText("x"),
		page.Locator("iframe").ContentFrame().Owner().ContentFrame().Locator("p"),
	} {
		shim := l.(*locatorShim)
		equal(t, shim.chain.String(), selectorOf(must(rebuild(shim.frame, shim.chain))), selectorOf(shim.rawLocator))
	}
	frame := page.(*pageShim).rawPage.MainFrame()
	for _, bad := range []locator.Chain{
		{}, {{Method: "Click"}}, {{Method: "Locator"}}, {locator.Select("a"), locator.Call("Nth", "x")},
		{locator.Select("a").With("Colour", locator.Flag(true))}, {locator.Select("a"), locator.Call("First", "x")},
		{{Method: "GetByText", Arg: &locator.Value{Kind: locator.KindPattern, Text: "("}}},
	} {
		if _, err := rebuild(frame, bad); err == nil {
			t.Errorf("%s was rebuilt", bad)
		}
	}
}

func TestCoreSendTakesAReplacement(t *testing.T) {
	page := open(t, `<p id=new>found</p><iframe srcdoc="<p>inside</p>"></iframe>`)
	replacement := css("#new")
	spyOn(page, func(c engine.Call) (any, error) { return c.Send(replacement, time.Minute) })
	equal(t, "a locator's read", must(page.Locator("#old").TextContent()), "found")
	equal(t, "the items of a list", len(must(page.Locator("#old").All())), 1)
	wrapped(t, "a selector method's handle", must(page.WaitForSelector("#old")))
	ok(t, expect.Locator(page.Locator("#old")).ToHaveText("found"))
	ok(t, expect.Locator(page.Locator("#old")).Not().ToBeHidden())
	replacement = locator.Chain{locator.Call("FrameLocator", "iframe"), locator.Call("GetByText", "inside")}
	equal(t, "a selector method's read in a frame", must(page.TextContent("#old")), "inside")
}

func TestCoreErrorsNameTheOriginalTimeout(t *testing.T) {
	page := open(t, "")
	page.SetDefaultTimeout(7000)
	spyOn(page, func(c engine.Call) (any, error) { return c.Send(nil, 30*time.Millisecond) })
	err := page.Locator("#none").Click()
	var cause *playwright.Error
	if !errors.Is(err, playwright.ErrTimeout) || !errors.As(err, &cause) || !strings.Contains(err.Error(), "7000ms") || !strings.Contains(cause.Message, "7000ms") {
		t.Errorf("got %v, want a timeout of 7000ms", err)
	}
	if err := expect.Locator(page.Locator("#none")).ToBeVisible(); err == nil || strings.Contains(err.Error(), " 30ms") {
		t.Errorf("got %v, want a failure that does not name the shorter limit", err)
	}
}

func TestCoreDragTargetIsACall(t *testing.T) {
	page := open(t, `<body style="user-select:none"><p id=card onmousedown="window.held=1">card</p><p id=bin onmouseup="this.textContent+=window.held">bin</p>`)
	calls := spyOn(page, func(c engine.Call) (any, error) {
		if c.Method == "DragTarget" {
			return c.Send(css("#bin"), 0)
		}
		return c.Send(nil, 20*time.Second)
	})
	ok(t, page.Locator("#card").DragTo(page.Locator("#trash")))
	ok(t, page.DragAndDrop("#card", "#trash"))
	var got []string
	for _, c := range calls.all() {
		got = append(got, c.Method+" "+c.Chain.String()+" "+c.Timeout.String())
	}
	equal(t, "the calls", got, []string{
		`DragTo Locator("#card") 30s`, `DragTarget Locator("#trash") 20s`,
		`DragAndDrop Locator("#card") 30s`, `DragTarget Locator("#trash") 20s`,
	})
	equal(t, "the target", must(page.TextContent("#bin")), "bin11")
}

func TestCoreInHandler(t *testing.T) {
	page := open(t, "")
	calls := spyOn(page, func(engine.Call) (any, error) { return 0, nil })
	done := make(chan struct{})
	page.OnConsole(func(playwright.ConsoleMessage) {
		_, _ = page.Locator("p").Count()
		close(done)
	})
	must(page.Evaluate(`() => console.log(1)`))
	<-done
	equal(t, "InHandler in an event handler", calls.last().InHandler, true)
	same(t, "its test", calls.last().Test, tests.current().state)

	ok(t, page.ExposeFunction("count", func(...any) any { return must(page.Locator("p").Count()) }))
	must(page.Evaluate(`() => count()`))
	equal(t, "InHandler in a binding", calls.last().InHandler, false)
}

func TestCoreFaultCostsNoCall(t *testing.T) {
	page := open(t, `<button onclick="this.textContent++">0</button>`)
	for _, sendFirst := range []bool{false, true} {
		spyOn(page, func(c engine.Call) (any, error) {
			if sendFirst {
				_, _ = c.Send(nil, 0)
			}
			panic("a test's fault")
		})
		ok(t, page.Locator("button").Click())
	}
	equal(t, "clicks", must(page.TextContent("button")), "2")

	defer func() {
		if recover() == nil {
			t.Error("playwright-go's own panic was swallowed")
		}
	}()
	spyOn(page, nil)
	_, _ = page.Locator("button").EvaluateAll("() => 1", map[int]int{1: 1})
}
