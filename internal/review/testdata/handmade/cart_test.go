package e2e

import (
	"testing"

	"github.com/mxschmitt/playwright-go"
)

var page playwright.Page

const couponField = "#coupon"

func must(t *testing.T, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func TestCheckout(t *testing.T) {
	must(t, page.Locator(couponField).Fill("SPRING"))
	must(t, page.Locator("#pay").Click())
}

func TestCoupon(t *testing.T) {
	must(t, page.Locator(couponField).Clear())
	must(t, page.Locator(".cart").GetByText("Redeem").Click())
}

func TestGiftWrap(t *testing.T) {
	must(t, page.Locator("#help").Click())
	must(t, page.Locator("#gift-wrap").Check())
}
