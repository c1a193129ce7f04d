package heal_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/runtime/heal"
)

const (
	checkout   = `<h1>Checkout</h1><form><button type=button id=order>Place order</button></form>`
	redesigned = `<h1>Checkout</h1><form><button type=button id=submit>Place order</button></form>`
)

// visit runs one test on a page. In a test function, healfix finds the test without Begin.
func visit(test, html string, use func(playwright.Page) error) {
	end := heal.Begin(test)
	page, err := heal.Browser().NewPage() // a browser launched from heal.Run
	if err != nil {
		log.Fatal(err)
	}
	if err = page.SetContent(html); err == nil {
		err = use(page)
	}
	if err := errors.Join(err, page.Close(), end(err)); err != nil {
		fmt.Println(err)
	}
}

func order(page playwright.Page) error { return page.Locator("#order").Click() }

// A passing test records its elements. After a redesign, the same test finds them again.
func Example() {
	visit("order", checkout, order)
	heal.ResetStats()
	visit("order", redesigned, order)

	stats := heal.Stats()
	fmt.Println(stats.Successes, "of", stats.Activations)
	fmt.Println(stats.Recent[0].Locator, "->", stats.Recent[0].Replacement())
	// Output:
	// 1 of 1
	// Locator("#order") -> GetByRole("button", Exact: true, Name: "Place order")
}

func ExampleSuggestions() {
	visit("suggest", checkout, order)
	visit("suggest", redesigned, func(page playwright.Page) error {
		suggestions, err := heal.Suggestions(page.Locator("#order"))
		if err != nil {
			return err
		}
		fmt.Println(suggestions[0].Element.ID, suggestions[0].Score >= 90)
		return suggestions[0].Locator.Click()
	})
	// Output: submit true
}

func ExampleNewAssertions() {
	expect := heal.NewAssertions()
	visit("assert", checkout, func(page playwright.Page) error {
		fmt.Println(expect.Locator(page.Locator("h1")).ToHaveText("Checkout"))
		return nil
	})
	// Output: <nil>
}

func ExampleConfigure() {
	err := heal.Configure(heal.WithScores(95, 80), heal.SkipSteps("dance"))
	fmt.Println(err != nil)
	// Output: true
}

func ExampleRun() {
	if err := heal.Configure(heal.WithMode(heal.Auto)); err != nil { // or HEALFIX_MODE=auto
		log.Fatal(err)
	}
	pw, err := heal.Run()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pw.Chromium.Name(), pw.Stop())
	// Output: chromium <nil>
}

// sameTracking trusts an attribute that the app keeps for its analytics.
type sameTracking struct{}

func (sameTracking) Name() string { return "tracking" }

func (sameTracking) Compare(recorded, candidate *heal.Element) (likeness float64, reason string, ok bool) {
	was := recorded.Data["data-track"]
	if was != candidate.Data["data-track"] {
		return 0, "tracked differently", was != ""
	}
	return 1, "tracked as " + was, was != ""
}

func ExampleWithCustomStrategy() {
	if err := heal.Configure(heal.WithCustomStrategy(sameTracking{})); err != nil {
		log.Fatal(err)
	}
}

func ExampleWithReveal() {
	openMenu := heal.WithReveal("menu", func(page playwright.Page, _ playwright.Locator) (changed bool, err error) {
		closed := page.Locator("#menu[aria-expanded=false]")
		if shown, err := closed.IsVisible(); !shown {
			return false, err
		}
		return true, closed.Click()
	})
	if err := heal.Configure(openMenu); err != nil {
		log.Fatal(err)
	}
}
