package review_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
)

var (
	stopBrowser = func() {}
	browser     = sync.OnceValue(func() playwright.Browser {
		browser, stop, err := browsertest.Launch(playwright.Run)
		if err != nil {
			panic(err)
		}
		stopBrowser = stop
		return browser
	})
)

// scratch is a folder for what several tests share.
var scratch string

func TestMain(m *testing.M) {
	scratch = must(filepath.EvalSymlinks(must(os.MkdirTemp("", "review"))))
	m.Run()
	stopBrowser()
	_ = os.RemoveAll(scratch)
}

// patience covers loading packages on a busy machine.
const patience = 60_000

var expect = playwright.NewPlaywrightAssertions(patience)

// A tab is the review page in a browser. Its test fails on any script error, policy violation or outside request.
type tab struct {
	playwright.Page
	t *testing.T
}

func openTab(t *testing.T, url string) tab {
	page := must(browser().NewPage(playwright.BrowserNewPageOptions{Viewport: &playwright.Size{Width: 1280, Height: 800}}))
	page.SetDefaultTimeout(patience)
	t.Cleanup(func() { check(t, page.Close()) })
	page.OnPageError(func(err error) { t.Errorf("script error: %v", err) })
	page.OnConsole(func(message playwright.ConsoleMessage) {
		if strings.Contains(message.Text(), "Content Security Policy") {
			t.Error(message.Text())
		}
	})
	page.OnRequest(func(request playwright.Request) {
		if !strings.HasPrefix(request.URL(), url) {
			t.Errorf("the page asked for %s", request.URL())
		}
	})
	must(page.Goto(url))
	return tab{page, t}
}

func (p tab) press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		check(p.t, p.Keyboard().Press(key))
	}
}

func (p tab) click(selector string) {
	p.t.Helper()
	check(p.t, p.Locator(selector).Click())
}

// sees waits until the element is visible and holds each of the texts.
func (p tab) sees(selector string, texts ...string) {
	p.t.Helper()
	check(p.t, expect.Locator(p.Locator(selector)).ToBeVisible())
	for _, text := range texts {
		check(p.t, expect.Locator(p.Locator(selector)).ToContainText(text))
	}
}

// on waits for the card of a locator.
func (p tab) on(old string) {
	p.t.Helper()
	p.sees(".locators dd >> nth=0", old)
}

// did waits for the end of an action that says so.
func (p tab) did(message string) {
	p.t.Helper()
	p.sees("#status:not(:empty)")
	check(p.t, expect.Locator(p.Locator("#status")).Not().ToHaveText("Working…"))
	if got := must(p.Locator("#status").TextContent()); !strings.Contains(got, message) {
		p.t.Fatalf("the page says %q, want %q", got, message)
	}
}

// accessible runs axe-core on the view, in light and dark. With REVIEW_SHOTS set, it saves pictures in that folder.
func (p tab) accessible(view string) {
	p.t.Helper()
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	if err != nil {
		p.t.Fatalf("%v; run make setup", err)
	}
	must(p.Evaluate("() => { if (!window.axe) {" + string(axe) + "\n} }"))
	for _, scheme := range []*playwright.ColorScheme{playwright.ColorSchemeLight, playwright.ColorSchemeDark} {
		check(p.t, p.EmulateMedia(playwright.PageEmulateMediaOptions{ColorScheme: scheme}))
		violations := must(p.Evaluate(`async () => (await axe.run({preload: false})).violations
			.flatMap(v => v.nodes.map(node => v.id + " at " + node.target + ": " + node.failureSummary)).join("\n")`))
		if violations != "" {
			p.t.Errorf("%s, %s:\n%s", view, *scheme, violations)
		}
		if folder := os.Getenv("REVIEW_SHOTS"); folder != "" {
			must(p.Screenshot(playwright.PageScreenshotOptions{Path: new(filepath.Join(folder, fmt.Sprintf("%s-%s.png", view, *scheme)))}))
		}
	}
	if must(p.Evaluate(`() => [document.documentElement, ...document.querySelectorAll("main section[tabindex]")].some(e => e.scrollWidth > e.clientWidth)`)) == true {
		p.t.Errorf("%s scrolls sideways", view)
	}
}
