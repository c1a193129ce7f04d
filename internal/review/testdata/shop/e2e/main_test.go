// Package e2e is a user's suite for a checkout page, which SHOP_DESIGN=new and SHOP_DESIGN=newer redesign.
package e2e

import (
	"html/template"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

const patience = 120_000

var (
	browser playwright.Browser
	expect  = playwright.NewPlaywrightAssertions(patience)
	shopURL string
)

func TestMain(m *testing.M) {
	type item struct{ Name, Price string }
	checkout := template.Must(template.ParseFiles("checkout.html"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = checkout.Execute(w, map[string]any{
			"New": os.Getenv("SHOP_DESIGN") != "", "Newer": os.Getenv("SHOP_DESIGN") == "newer",
			"Basket": []item{{"Darjeeling first flush", "€14.50"}, {"Sencha", "€9.50"}, {"Glass teapot", "€24.00"}},
		})
	}))
	defer server.Close()
	shopURL = server.URL

	chromium, err := exec.LookPath("chromium")
	if err != nil {
		log.Fatal(err)
	}
	pw, err := playwright.Run()
	if err != nil {
		log.Fatal(err)
	}
	defer pw.Stop()
	if browser, err = pw.Chromium.Launch(playwright.BrowserTypeLaunchOptions{ExecutablePath: &chromium}); err != nil {
		log.Fatal(err)
	}
	defer browser.Close()
	m.Run()
}

func openCheckout(t *testing.T) playwright.Page {
	page, err := browser.NewPage()
	must(t, err)
	t.Cleanup(func() { page.Close() })
	page.SetDefaultTimeout(patience)
	_, err = page.Goto(shopURL + "/checkout")
	must(t, err)
	// Only a test that is meant to fail has a timeout that it will reach.
	if strings.Contains(os.Getenv("SHOP_FAILING"), t.Name()) {
		page.SetDefaultTimeout(5000)
	}
	return page
}

// snapshot saves the page as it really looks.
func snapshot(t *testing.T, page playwright.Page) {
	if file := os.Getenv("SHOP_SNAPSHOT"); file != "" {
		_, err := page.Screenshot(playwright.PageScreenshotOptions{Path: &file})
		must(t, err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
