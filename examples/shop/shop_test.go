package main

// An ordinary playwright-go suite. It knows nothing of healfix.

import (
	"fmt"
	"log"
	"net/http/httptest"
	"os/exec"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

const timeout = 5000

var (
	browser playwright.Browser
	expect  = playwright.NewPlaywrightAssertions(timeout)
)

func TestMain(m *testing.M) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		log.Fatal(err)
	}
	pw, err := playwright.Run()
	if err != nil {
		log.Fatal(err)
	}
	if browser, err = pw.Chromium.Launch(playwright.BrowserTypeLaunchOptions{ExecutablePath: &chromium}); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := pw.Stop(); err != nil {
		log.Print(err)
	}
}

func TestBasketAddsUp(t *testing.T) {
	page := fillBasket(t, "basil", "sorrel")
	must(t, expect.Locator(page.Locator(".line")).ToHaveCount(2))
	must(t, expect.Locator(page.Locator("#sum")).ToHaveText("€8"))
}

func TestOrder(t *testing.T) {
	page := fillBasket(t, "fennel")
	must(t, page.Locator("#mail").Fill("gardener@example.com"))
	must(t, page.Locator("#place").Click())
	must(t, expect.Locator(page.GetByRole(*playwright.AriaRoleStatus)).ToContainText("gardener@example.com"))
}

func fillBasket(t *testing.T, slugs ...string) playwright.Page {
	t.Helper()
	server := httptest.NewServer(newShop())
	t.Cleanup(server.Close)
	page, err := browser.NewPage()
	must(t, err)
	t.Cleanup(func() { must(t, page.Close()) })
	page.SetDefaultTimeout(timeout)
	page.SetDefaultNavigationTimeout(30000)
	_, err = page.Goto(server.URL)
	must(t, err)
	for _, slug := range slugs {
		must(t, page.Locator(fmt.Sprintf("#product-%s .add", slug)).Click())
	}
	must(t, page.GetByRole(*playwright.AriaRoleLink, playwright.PageGetByRoleOptions{Name: "Basket"}).Click())
	return page
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
