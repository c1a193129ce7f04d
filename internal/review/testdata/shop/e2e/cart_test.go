package e2e

import (
	"testing"

	"github.com/mxschmitt/playwright-go"
)

func TestPlaceOrder(t *testing.T) {
	page := openCheckout(t)
	must(t, page.Locator("#email").Fill("marzipan@example.com"))
	must(t, page.Locator("#message").Fill("Happy birthday, Walrus"))
	snapshot(t, page)
	must(t, page.Locator("#pay").Click())
	must(t, expect.Locator(page.GetByRole("status")).ToContainText("Thank you"))
}

func TestRemoveItem(t *testing.T) {
	page := openCheckout(t)
	row := page.Locator("tr", playwright.PageLocatorOptions{HasText: "Sencha"})
	must(t, row.Locator(".remove").Click())
	must(t, expect.Locator(page.Locator("table")).Not().ToContainText("Sencha"))
}

func TestCoupon(t *testing.T) {
	page := openCheckout(t)
	must(t, page.GetByLabel("Coupon").Fill("SPRING10"))
	must(t, page.GetByText("Redeem code").Click())
	must(t, expect.Locator(page.Locator("#total")).ToHaveText("€43.20"))
}

func TestGiftWrap(t *testing.T) {
	page := openCheckout(t)
	must(t, page.Locator("#gift-wrap").Check())
}
