package review_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/sidecar"
)

func TestCardsShowTheEvidence(t *testing.T) {
	p := openTab(t, handmade(t).serve())
	p.sees("#totals", "2 healed", "1 needs review", "1 failed", "1 other")

	p.on("Redeem")
	p.sees("#card", "TestCoupon", "e2e/cart_test.go:26", "nothing vouches for the new wording", "Why it scores 82", "60%", "same role and place", "selector drift", "the page is quiet")
	p.sees("figure >> nth=0", "No “before” picture", "redeem", "Your cart")
	p.sees("#preview .added", `Locator(".cart").GetByText("Apply")`)
	check(t, expect.Locator(p.Locator("#preview .number")).ToHaveText([]string{"25", "", "26", "27"}))
	p.sees(`.after .outline[x="396"][y="296"]`)
	p.press("2")
	p.sees(`.after .outline[x="556"][y="296"]`)
	p.sees("#preview .added", "Use voucher")

	p.press("j")
	p.on("#coupon")
	p.sees("#card", "e2e/cart_test.go:11", "Met in 2 calls", "TestCheckout", "TestCoupon")
	p.sees("figure >> nth=1", "No “after” picture", "voucher")

	p.press("ArrowDown")
	p.sees(".locators", `id "pay" became "place-order"`)
	p.sees(`.before .outline[x="696"]`)
	p.sees(`.after[viewBox^="680 "] .outline[x="896"]`)
	p.press("z")
	p.sees(`.after[viewBox="0 0 1280 720"]`)

	p.press("f", "f", "f")
	p.on("#gift-wrap")
	p.sees("#progress", "1 locator,")
	p.sees("#card .notice", `<img src=x onerror="document.title='owned'">\u202egnp.exe`)
	p.sees("#approve:disabled")
}

func TestInsightsLeadToTheCards(t *testing.T) {
	m := handmade(t)
	m.record("TestCheckout", sidecar.Failed, m.event(`"#gift-wrap").Check`, sidecar.Refused, chain("#gift-wrap")))
	m.record("TestCheckout", sidecar.Passed)
	p := openTab(t, m.serve())
	p.press("v")
	p.sees("#insights", "4 calls needed help, and 50% went on", `checkbox "Gift wrap" is gone from /cart`)
	p.sees("#insights tr:has-text('semantic')", "33%", "96")
	p.sees("#insights .wide tbody tr >> nth=1", "#gift-wrap", "2 of 2")
	p.click(`#insights >> text=id "coupon" became "voucher"`)
	p.on("#coupon")
	p.sees("#progress", "1 locator,")
}

func TestDecidingByKeyboard(t *testing.T) {
	m := handmade(t)
	p := openTab(t, m.serve())
	p.on("Redeem")
	p.press("r")
	p.did(`Rejected button "Apply"`)
	p.on("#coupon")
	m.wantDecisions(`-Locator(".cart").GetByText("Redeem") Apply`)
	m.wantSource()

	p.press("a")
	p.did("Wrote e2e/cart_test.go:11")
	p.on("#pay")
	m.wantSource("#coupon", "#voucher")

	p.press("e")
	check(t, p.Keyboard().Type("GetByRole("))
	p.sees("#preview .notice", "expected a literal")
	check(t, p.Keyboard().Type(`"button", Name: "Pay now")`))
	p.sees("#typed-hint", "Not verified in the live page")
	p.press("Enter")
	p.did("Run the test to verify it")
	p.on("#gift-wrap")
	if !strings.Contains(m.source(), `Name: "Pay now"}).Click()`) {
		t.Fatalf("the typed locator is not in the source:\n%s", m.source())
	}

	p.press("u")
	p.did("Restored e2e/cart_test.go:21")
	p.on("#pay")
	m.wantSource("#coupon", "#voucher")

	p.press("Home")
	p.on("Redeem")
	p.press("2", "a")
	p.did("Wrote e2e/cart_test.go:26")
	m.wantSource("#coupon", "#voucher", "Redeem", "Use voucher")
	m.wantDecisions(`-Locator(".cart").GetByText("Redeem") Apply`, `+Locator(".cart").GetByText("Redeem") Use voucher`, `+Locator("#coupon") Coupon`)
}

func TestApprovingAllSureHeals(t *testing.T) {
	m := handmade(t)
	p := openTab(t, m.serve())
	p.on("Redeem")
	p.press("A")
	p.sees("#confirm", "Approve 2 sure heals?", `Locator("#voucher")`, `GetByTestId("pay")`)
	p.press("Escape", "a", "Escape")
	p.did("Wrote e2e/cart_test.go:26")
	m.wantSource("Redeem", "Apply")

	p.click("#approve-sure")
	p.press("Enter")
	p.sees("#status", "Wrote 2 heals to 1 file")
	m.wantSource("Redeem", "Apply", "#coupon", "#voucher", `Locator("#pay")`, `GetByTestId("pay")`)

	p.click(`[role=option]:has-text("#pay")`)
	p.on("#pay")
	p.click("#undo")
	p.did("Restored")
	m.wantSource("Redeem", "Apply", "#coupon", "#voucher")
}

func TestEveryViewIsAccessible(t *testing.T) {
	p := openTab(t, handmade(t).serve())
	p.sees("#preview .diff")
	p.accessible("review")
	p.press("A")
	p.accessible("confirm")
	p.press("Escape", "?")
	p.sees("#guide", "Approve all sure heals")
	p.accessible("guide")
	p.press("Escape", "e")
	p.sees("#preview .diff")
	p.accessible("edit")
	p.press("Enter")
	p.did("Wrote")
	p.on("#coupon")
	p.press("k")
	p.sees("#card", "Written to the source")
	p.accessible("approved")
	p.press("End", "k")
	p.on("#gift-wrap")
	p.accessible("failed")
	p.press("/", "x", "x")
	p.sees("#card", "No locator matches")
	p.accessible("no-match")
	p.press("Backspace", "Backspace", "Enter", "v")
	p.sees("#insights .wide")
	p.accessible("insights")

	check(t, p.SetViewportSize(380, 800))
	p.accessible("narrow-insights")
	p.click("#to-heals")
	p.click(`[role=option]:has-text("#pay")`)
	p.sees(".before .outline")
	p.accessible("narrow")
}

func TestEmptyPagePicksUpANewRun(t *testing.T) {
	m := newModule(t, handmade(t).original)
	p := openTab(t, m.serve())
	p.sees("#nothing", "Nothing to review")
	p.accessible("empty")
	p.press("v")
	p.sees("#insights", "Nothing to count yet")
	p.accessible("empty-insights")
	p.press("v")

	m.record("TestGiftWrap", sidecar.Failed, m.event(`"#gift-wrap").Check`, sidecar.Refused, chain("#gift-wrap")))
	must(p.Evaluate(`() => dispatchEvent(new Event("focus"))`))
	p.on("#gift-wrap")
}

// crowded is a module with that many heals, each of its own locator.
func crowded(t testing.TB, heals int) *module {
	const perTest = 50
	var source strings.Builder
	source.WriteString("package e2e\n\nimport \"github.com/mxschmitt/playwright-go\"\n\nfunc clicks(page playwright.Page) {\n")
	for i := range heals {
		fmt.Fprintf(&source, "\t_ = page.Locator(\"#old-%d\").Click()\n", i)
	}
	m := newModule(t, source.String()+"}\n")
	for first := 0; first < heals; first += perTest {
		var events []sidecar.Event
		for i := first; i < first+perTest; i++ {
			old, id := fmt.Sprintf("#old-%d", i), fmt.Sprintf("new-%d", i)
			events = append(events, m.event(old+`").Click`, sidecar.Healed, chain(old), candidate(button("Go", id, 0), 95, 0, "#"+id)))
		}
		m.record(fmt.Sprintf("TestMany/%d", first), sidecar.PassedByHealing, events...)
	}
	return m
}

func TestLongQueueDrawsOnlyWhatIsInView(t *testing.T) {
	p := openTab(t, crowded(t, 5000).serve())
	p.sees("#totals", "5,000 healed")
	p.press("End")
	p.on("#old-4999")
	p.sees("[aria-selected=true]", "#old-4999")
	if rows := must(p.Locator("[role=option]").Count()); rows > 40 {
		t.Errorf("%d rows are drawn", rows)
	}
}
