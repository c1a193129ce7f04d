package review_test

import (
	"testing"

	"github.com/healfix/healfix/internal/patch"
)

func TestARejectedCandidateIsNeverOfferedAgain(t *testing.T) {
	s := recordedShop(t)
	s.passes(s.healing("PlaceOrder", redesign))
	c := client{t, s.review()}
	c.does("reject", fields{"card": c.card("#pay").ID}, `Rejected button \"Place order\"`)

	for _, design := range []string{redesign, secondRedesign} {
		s.fails(s.healing("PlaceOrder", design), "TestPlaceOrder")
		for _, candidate := range s.latest("#pay").Candidates {
			if candidate.Element.ID == "submit-order" {
				t.Errorf("with %s it is offered again", design)
			}
		}
	}
	s.passes(s.healing("PlaceOrder", redesign, "HEALFIX_LEARNING=false"))
}

func TestAnApprovedCandidateIsPreferred(t *testing.T) {
	s := recordedShop(t)
	s.fails(s.healing("Coupon", redesign), "TestCoupon")
	c := client{t, s.review()}
	c.does("approve", fields{"card": c.card("Redeem").ID}, "Wrote")
	// As on a branch that has the decision, and not the fix.
	must(patch.Undo(s.store, ""))

	s.passes(s.healing("Coupon", redesign))
	trusted := s.latest("Redeem").Best().Score

	// Whether it still heals is the matcher's business.
	_ = s.healing("Coupon", secondRedesign, hurry("TestCoupon")).Run()
	if changed := s.latest("Redeem").Best(); changed.Element.Name != "Use this code" || changed.Score >= trusted {
		t.Errorf("once changed again, %s scores %d; before, %d", changed.Element.Summary(), changed.Score, trusted)
	}
	s.fails(s.healing("Coupon", redesign, "HEALFIX_LEARNING=false"), "TestCoupon")
}
