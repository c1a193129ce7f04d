//go:build unix

package review_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/healfix/healfix/internal/ptytest"
)

const (
	assist = "HEALFIX_MODE=assist"
	prompt = "healfix> "
)

func TestAssistFromAPauseToAGreenPlainRun(t *testing.T) {
	s := recordedShop(t)
	person := ptytest.Start(t, s.healing("RemoveItem|Coupon", redesign, assist))

	person.Expect("TestRemoveItem is paused at e2e/cart_test.go:21")
	person.Converse(
		prompt, "#nothing\n",
		"will not do", "td button\n",
		"will not do", `GetByRole("row", Name: "Sencha").GetByRole("button")`+"\n",
		`reaches button "Remove" in "Sencha`, "y\n",
		"source too?", "y\n")

	person.Expect("TestCoupon is paused at e2e/cart_test.go:28")
	person.Expect("[1] score")
	person.Converse(
		prompt, "h 1\n",
		`Highlighted button "Use code"`, "1\n",
		"source too?", "y\n")
	if rest, err := person.Wait(); err != nil || strings.Count(rest, ": saved ") != 2 {
		t.Fatalf("%v\n%s", err, rest)
	}
	s.passes(s.plain("RemoveItem|Coupon", redesign))
}

func TestAssistRemembersAChoiceThatIsNotSaved(t *testing.T) {
	s := recordedShop(t)
	person := ptytest.Start(t, s.healing("Coupon", redesign, assist))
	person.Converse(prompt, "1\n", "source too?", "n\n")
	if rest, err := person.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, rest)
	}
	s.wantSource()
	s.passes(s.healing("Coupon", redesign))
}

func TestAssistDoesNotOfferWhatWasRejected(t *testing.T) {
	s := recordedShop(t)
	for _, offered := range []bool{true, false} {
		person := ptytest.Start(t, s.healing("Coupon", redesign, assist, hurry("TestCoupon")))
		if question := person.Expect(prompt); strings.Contains(question, `button "Use code"`) != offered {
			t.Fatalf("want it offered: %t\n%s", offered, question)
		}
		person.Type("r\n")
		if rest, err := person.Wait(); err == nil || !strings.Contains(rest, "--- FAIL: TestCoupon") {
			t.Fatalf("%v\n%s", err, rest)
		}
	}
	s.wantSource()
}

func TestAssistWithNobodyThereActsAsSuggest(t *testing.T) {
	s := recordedShop(t)
	cmd := s.healing("RemoveItem", redesign, assist)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if out := s.fails(cmd, "TestRemoveItem"); !strings.Contains(out, "there is no terminal") {
		t.Errorf("it does not say why it did not ask:\n%s", out)
	}
	if event := s.latest(".remove"); event.Outcome != "review" || event.Replacement() == nil {
		t.Errorf("the call was %s, with the replacement %s", event.Outcome, event.Replacement())
	}
}
