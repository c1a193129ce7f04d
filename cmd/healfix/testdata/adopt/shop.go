// Package shop is the app and the page object behind the scripts for healfix test and healfix init.
// APP=after renames the button's id, and APP=gone removes the button.
package shop

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

var expect = playwright.NewPlaywrightAssertions(30000)

// T is what the test frameworks have in common.
type T interface {
	Helper()
	Cleanup(func())
	Fatal(...any)
}

// Open starts a browser on the app.
func Open(t T) playwright.Page {
	t.Helper()
	pw, err := playwright.Run()
	must(t, err)
	t.Cleanup(func() { pw.Stop() })
	chromium, err := exec.LookPath("chromium")
	must(t, err)
	browser, err := pw.Chromium.Launch(playwright.BrowserTypeLaunchOptions{ExecutablePath: &chromium})
	must(t, err)
	t.Cleanup(func() { browser.Close() })
	server := httptest.NewServer(http.HandlerFunc(serve))
	t.Cleanup(server.Close)
	page, err := browser.NewPage()
	must(t, err)
	_, err = page.Goto(server.URL)
	must(t, err)
	if os.Getenv("APP") == "gone" {
		page.SetDefaultTimeout(1000)
	}
	return page
}

// Order places an order and checks the receipt.
func Order(t T, page playwright.Page) {
	t.Helper()
	must(t, page.Locator("#place-order").Click())
	must(t, expect.Locator(page.Locator("output")).ToHaveText("Thanks"))
}

// Check places an order, and prints which package made the page.
func Check(t *testing.T) {
	page := Open(t)
	Order(t, page)
	fmt.Printf("%s has a %T\n", t.Name(), page)
}

func serve(w http.ResponseWriter, _ *http.Request) {
	button := `<button id="%s" onclick="receipt.textContent = 'Thanks'">Place order</button>`
	switch os.Getenv("APP") {
	case "after":
		button = fmt.Sprintf(button, "order-now")
	case "gone":
		button = ""
	default:
		button = fmt.Sprintf(button, "place-order")
	}
	fmt.Fprintf(w, `<!doctype html><title>Shop</title><h1>Basket</h1>%s<output id="receipt"></output>`, button)
}

func must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
