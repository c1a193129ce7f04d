package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/plain"
	"github.com/healfix/healfix/strategies"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func event(outcome sidecar.Outcome, line int, selector string, score int) sidecar.Event {
	return sidecar.Event{
		Outcome: outcome, Call: "Click", Cause: sidecar.SelectorDrift, Reason: "same role and name",
		Stack: locator.Stack{{File: "e2e/cart_test.go", Line: line}}, Locator: locator.Chain{locator.Select(selector)},
		Candidates: []sidecar.Candidate{{
			Candidate: strategies.Candidate{Score: score, Shares: []strategies.Share{{Strategy: "text", Score: score - 10}}},
			Fixes:     []locator.Fix{{To: 1, Links: locator.Chain{locator.Select(selector + "-new")}}},
		}},
	}
}

func testRun(name string, verdict sidecar.Verdict, events ...sidecar.Event) sidecar.TestRun {
	run := sidecar.TestRun{TestID: sidecar.TestID{Package: "e2e", Test: name}, Verdict: verdict}
	for _, e := range events {
		e.TestID, e.Verdict = run.TestID, verdict
		run.Events = append(run.Events, e)
	}
	return run
}

func sample() Report {
	gone := event(sidecar.Refused, 30, "#pay", 0)
	gone.Cause, gone.Reason, gone.Candidates = sidecar.ElementGone, "nothing is like it", nil
	return New([]sidecar.TestRun{
		testRun("TestAdd", sidecar.PassedByHealing, event(sidecar.Healed, 10, "#add", 98)),
		testRun("TestEmpty", sidecar.Passed),
		testRun("TestPay", sidecar.Failed, event(sidecar.Healed, 20, "#cart", 91), gone),
		testRun("TestTwice", sidecar.PassedByHealing, event(sidecar.Healed, 10, "#add", 94)),
	}, nil, 90)
}

func TestTextTellsEachItemAndTheTotals(t *testing.T) {
	want := `healfix: 1 refused, 1 needs review, 1 healed
4 tests: 1 passed, 2 passed by healing, 1 failed; mean score of heals 94.3

e2e/cart_test.go:30: refused: Locator("#pay"); no candidate
    Click in e2e.TestPay; element gone: nothing is like it
e2e/cart_test.go:20: needs review: Locator("#cart") -> Locator("#cart-new") (score 91)
    Click in e2e.TestPay; selector drift: same role and name; not applied unasked: the test failed
e2e/cart_test.go:10: healed: Locator("#add") -> Locator("#add-new") (score 94)
    Click in e2e.TestAdd and 1 other test; selector drift: same role and name

  calls  healed  recovered  suggested  refused  success  mean score  by strategy
      3       3          0          0        0     100%        84.3  text

  calls  healed  recovered  suggested  refused  success  mean score  by cause
      3       3          0          0        0     100%        94.3  selector drift
      1       0          0          0        1       0%           -  element gone

  calls  healed  recovered  suggested  refused  success  mean score  by test
      2       1          0          0        1      50%        91.0  e2e.TestPay
      1       1          0          0        0     100%        98.0  e2e.TestAdd
      1       1          0          0        0     100%        94.0  e2e.TestTwice
`
	if got, _, _ := strings.Cut(sample().Text(), "\nnext: "); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestMarkdownKeepsWithinAnyLimitAndSaysWhatIsMissing(t *testing.T) {
	whole := sample().Markdown(math.MaxInt)
	for limit := 300; limit < len(whole)+200; limit++ {
		if got := sample().Markdown(limit); len(got) > limit || got != whole && !strings.Contains(got, "no room") {
			t.Fatalf("limit %d gives %d bytes:\n%s", limit, len(got), got)
		}
	}
}

func TestAnnotationsNameFilesFromTheRepositoryAndOwnUpToTheLimit(t *testing.T) {
	first, _, _ := strings.Cut(sample().Below("web, ui").Annotations(), "\n")
	if want := `::error file=web%2C ui/e2e/cart_test.go,line=30,title=healfix%3A refused::Locator("#pay"); no candidate%0AClick in e2e.TestPay; element gone: nothing is like it`; first != want {
		t.Errorf("got %s", first)
	}
	var events []sidecar.Event
	for line := range 11 {
		events = append(events, event(sidecar.Healed, line+1, "#add", 98))
	}
	text := New([]sidecar.TestRun{testRun("TestAdd", sidecar.PassedByHealing, events...)}, nil, 90).Annotations()
	if !strings.HasPrefix(text, "::notice title=healfix::GitHub shows only the first of 11 notices") || strings.Count(text, "\n") != 12 {
		t.Errorf("got:\n%s", text)
	}
}

// pageTexts mean something in HTML, Markdown, workflow commands or a terminal.
var pageTexts = []string{
	`<b>bold</b> </table> <img src="logo.png"> <!-- &amp;`,
	"`tick` ``two`` ``` a|b a\\|b | *em* _em_ ~~gone~~ $x$",
	"[link](/cart) ![logo](/logo.png) www.example.com https://example.com dev@example.com",
	"@dev #12 GH-12 :tada:",
	"one\r\n::warning::two 100%0A\n# three",
	"\x1b[31mred \u009b1m \u202ereversed",
}

// reportOf has the text in every place that a page or a test can fill.
func reportOf(text, shot string) Report {
	e := event(sidecar.Healed, 1, text, 95)
	element := strategies.Element{Tag: "button", Name: text}
	e.Reason, e.Page, e.Stack[0].File, e.Recorded = text, text, text, &element
	e.Candidates[0].Element, e.Candidates[0].Shares = element, []strategies.Share{{Strategy: text, Reason: text}}
	e.After = &sidecar.Shot{File: shot, Box: strategies.Box{X: 2, Y: 2, W: 9, H: 9}}
	return New([]sidecar.TestRun{testRun("TestA/"+text, sidecar.PassedByHealing, e)}, nil, 90)
}

func TestPageTextStaysTextInLinesAndJSON(t *testing.T) {
	ordinary, controls := reportOf("Save", ""), regexp.MustCompile("[\x1b\r\u009b\u202e]")
	for _, text := range pageTexts {
		r := reportOf(text, "")
		for name, format := range map[string]func(Report) string{"text": Report.Text, "json": Report.JSON, "annotations": Report.Annotations} {
			if got := format(r); controls.MatchString(got) || strings.Count(got, "\n") != strings.Count(format(ordinary), "\n") {
				t.Errorf("%s:\n%q", name, got)
			}
		}
		var back Report
		if must(t, json.Unmarshal([]byte(r.JSON()), &back)); back.Items[0].Reason != text {
			t.Errorf("JSON gives back %q", back.Items[0].Reason)
		}
		if got := r.Annotations(); strings.Count(got, "%0A") != 1 {
			t.Errorf("annotation: %s", got)
		}
	}
}

func TestPageTextStaysTextInABrowser(t *testing.T) {
	browser, stop, err := browsertest.Launch(playwright.Run)
	must(t, err)
	defer stop()
	page, err := browser.NewPage()
	must(t, err)
	evaluate := func(script string) string {
		result, err := page.Evaluate(script)
		must(t, err)
		return fmt.Sprint(result)
	}
	var picture bytes.Buffer
	must(t, jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 30)), nil))
	store := sidecar.Open(t.TempDir(), ".healfix")
	shot, err := store.SaveShot("after", picture.Bytes())
	must(t, err)
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))

	const elements = `[...document.querySelectorAll("body :not(code)")].map(e => e.tagName).join()`
	var ordinaryPage, ordinaryComment string
	for i, text := range append([]string{"Save"}, pageTexts...) {
		shown := strings.Join(strings.Fields(plain.Line(text)), " ")
		check := func(format, document string, ordinary *string) {
			must(t, page.SetContent(document))
			if i == 0 {
				*ordinary = evaluate(elements)
			}
			if got := evaluate(`document.body.textContent.replace(/\s+/g, " ")`); evaluate(elements) != *ordinary || !strings.Contains(got, "selector drift: "+shown) {
				t.Errorf("%s with %q:\n%s", format, text, document)
			}
		}
		document, err := reportOf(text, shot).HTML(store)
		must(t, err)
		check("HTML", document, &ordinaryPage)
		if width := evaluate(`async () => { const i = new Image(); i.src = document.querySelector("image").href.baseVal; await i.decode(); return i.src.slice(0, 5) + i.width }`); width != "data:40" {
			t.Errorf("the screenshot is %s", width)
		}

		var comment bytes.Buffer
		must(t, gfm.Convert([]byte(reportOf(text, shot).Markdown(math.MaxInt)), &comment))
		check("Markdown", comment.String(), &ordinaryComment)
		// GitHub makes links and emoji of these anywhere but in code.
		if prose := evaluate(`document.querySelectorAll("code").forEach(e => e.remove()), document.body.textContent`); regexp.MustCompile(`[@#$]|:\w|GH-`).MatchString(prose) {
			t.Errorf("outside code: %s", prose)
		}
	}
}
