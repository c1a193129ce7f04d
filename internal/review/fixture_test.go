package review_test

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/review"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/strategies"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A module is a user's module with one test file, on this repository's version of playwright-go.
type module struct {
	t        testing.TB
	root     string
	store    *sidecar.Store
	original string
}

const testFile = "e2e/cart_test.go"

func newModule(t testing.TB, source string) *module {
	root := must(filepath.EvalSymlinks(t.TempDir()))
	m := &module{t: t, root: root, store: sidecar.Open(root, ".healfix"), original: source}
	m.write("go.mod", regexp.MustCompile(`^module .*`).ReplaceAllString(string(must(os.ReadFile("../../go.mod"))), "module example.com/shop"))
	m.write("go.sum", string(must(os.ReadFile("../../go.sum"))))
	m.write(testFile, source)
	return m
}

func (m *module) write(name, content string) {
	path := filepath.Join(m.root, name)
	check(m.t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(m.t, os.WriteFile(path, []byte(content), 0o666))
}

func (m *module) source() string { return string(must(os.ReadFile(filepath.Join(m.root, testFile)))) }

// wantSource checks that the source is the original with just these replacements, given as pairs.
func (m *module) wantSource(replacements ...string) {
	m.t.Helper()
	if got, want := m.source(), strings.NewReplacer(replacements...).Replace(m.original); got != want {
		m.t.Fatalf("the source is\n%s\nwant\n%s", got, want)
	}
}

// wantDecisions checks the stored decisions, each as "+" or "-", its locator and its element's name.
func (m *module) wantDecisions(want ...string) {
	m.t.Helper()
	var got []string
	for _, d := range must(m.store.Decisions()) {
		got = append(got, map[bool]string{true: "+", false: "-"}[d.Approved]+d.Locator+" "+d.Element.Name)
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		m.t.Fatalf("decisions are %q, want %q", got, want)
	}
}

// serve starts a review of the module, and returns its address.
func (m *module) serve() string {
	server := must(review.Listen(must(review.Open(review.Options{Dir: m.root})), 0))
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx) }()
	m.t.Cleanup(func() {
		stop()
		check(m.t, <-done)
	})
	return server.URL
}

func (m *module) record(test string, verdict sidecar.Verdict, events ...sidecar.Event) {
	log := m.store.NewLog(nil).Begin(sidecar.TestID{Package: "e2e", Test: test})
	for _, event := range events {
		check(m.t, log.Event(event))
	}
	check(m.t, log.End(verdict, nil))
}

// event makes an event for the call on the line that holds the code.
func (m *module) event(code string, outcome sidecar.Outcome, chain locator.Chain, candidates ...sidecar.Candidate) sidecar.Event {
	before, _, found := strings.Cut(m.original, code)
	if !found {
		m.t.Fatalf("the source lacks %s", code)
	}
	stack := locator.Stack{{File: testFile, Line: strings.Count(before, "\n") + 1}}
	for i := range chain {
		chain[i].Stack = stack
	}
	return sidecar.Event{
		Outcome: outcome, Call: code[strings.LastIndex(code, ".")+1:], Stack: stack, Locator: chain, Page: "/cart", Candidates: candidates,
		Cause: sidecar.SelectorDrift, Failure: "no match", Method: sidecar.ByDOM, Gate: "passed", Duration: 420 * time.Millisecond,
		Steps: []sidecar.Step{{Name: "settle", Detail: "the page is quiet", Duration: 300 * time.Millisecond}, {Name: "find-again", Duration: 90 * time.Millisecond}},
	}
}

func chain(text string) locator.Chain { return must(locator.Parse(text)) }

// candidate replaces the link at that index with each of the locators.
func candidate(element strategies.Element, score, link int, locators ...string) sidecar.Candidate {
	c := sidecar.Candidate{Candidate: strategies.Candidate{
		Element: element, Score: score, Reasons: []string{"same role and place"},
		Shares: []strategies.Share{{Strategy: "semantic", Score: score, Weight: 0.6, Reason: "same role"}, {Strategy: "structure", Score: 80, Weight: 0.4}},
	}}
	for _, text := range locators {
		c.Fixes = append(c.Fixes, locator.Fix{From: link, To: link + 1, Links: chain(text)})
	}
	return c
}

func button(name, id string, x int) strategies.Element {
	return strategies.Element{Tag: "button", Role: "button", Name: name, Text: name, ID: id, Heading: "Your cart", Box: strategies.Box{X: x, Y: 500, W: 120, H: 40}}
}

// hostile is page text that must stay text.
const hostile = "<img src=x onerror=\"document.title='owned'\">\u202egnp.exe"

// handmade is a module after a run with one of each kind of card. In the order of the queue:
//
//	GetByText("Redeem")  needs review, three candidates, no "before" picture
//	#coupon              healed; a constant that two tests use
//	#pay                 healed, with both pictures
//	#gift-wrap           failed
//	#help                recovered
func handmade(t testing.TB) *module {
	m := newModule(t, string(must(os.ReadFile("testdata/handmade/cart_test.go"))))
	var blank bytes.Buffer
	check(t, jpeg.Encode(&blank, image.NewGray(image.Rect(0, 0, 1280, 720)), nil))
	shot := func(x int) *sidecar.Shot {
		return &sidecar.Shot{File: must(m.store.SaveShot("cart", blank.Bytes())), Box: strategies.Box{X: x, Y: 300, W: 120, H: 40}}
	}

	coupon := func(code string) sidecar.Event {
		field := strategies.Element{Tag: "input", Role: "textbox", Name: "Coupon", ID: "voucher"}
		event := m.event(code, sidecar.Healed, chain("#coupon"), candidate(field, 96, 0, `GetByLabel("Coupon")`, "#voucher"))
		field.ID = "coupon"
		event.Recorded = &field
		return event
	}
	pay := m.event(`"#pay").Click`, sidecar.Healed, chain("#pay"), candidate(button("Pay now", "place-order", 900), 94, 0, `GetByTestId("pay")`, "#place-order"))
	pay.Recorded, pay.Before, pay.After = new(button("Pay now", "pay", 700)), shot(700), shot(900)
	m.record("TestCheckout", sidecar.PassedByHealing, coupon("(couponField).Fill"), pay)

	redeem := m.event(`"Redeem").Click`, sidecar.Review, chain(`Locator(".cart").GetByText("Redeem")`),
		candidate(button("Apply", "apply", 400), 82, 1, `GetByText("Apply")`),
		candidate(button("Use voucher", "use", 560), 74, 1, `GetByText("Use voucher")`),
		candidate(button(hostile, "", 0), 31, 1))
	redeem.Candidates[0].Doubt, redeem.Reason = strategies.DoubtReworded, "nothing vouches for the new wording"
	redeem.Recorded, redeem.After = new(button("Redeem", "redeem", 400)), shot(400)
	m.record("TestCoupon", sidecar.Failed, coupon("(couponField).Clear"), redeem)

	help := m.event(`"#help").Click`, sidecar.Recovered, chain("#help"))
	help.Cause, help.Reason = sidecar.Obstruction, "closed a cookie banner"
	gift := m.event(`"#gift-wrap").Check`, sidecar.Refused, chain("#gift-wrap"), candidate(strategies.Element{Tag: "input", Role: "checkbox", Name: "Newsletter"}, 35, 0, "#newsletter"))
	gift.Cause, gift.Reason, gift.Recorded = sidecar.ElementGone, hostile, &strategies.Element{Tag: "input", Role: "checkbox", Name: "Gift wrap", ID: "gift-wrap"}
	m.record("TestGiftWrap", sidecar.Failed, help, gift)
	return m
}
