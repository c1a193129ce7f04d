// Package ocrtest gives the OCR tests and benchmarks a built helper and pages to point it at.
package ocrtest

import (
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/ocrbuild"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/browser"
)

// BuildHelper builds the helper from this module, and points package ocr at it.
func BuildHelper() error {
	root, err := settings.ModuleRoot(".")
	if err != nil {
		return err
	}
	helper, err := ocrbuild.Repair(os.DirFS(root))
	if err != nil {
		return err
	}
	return os.Setenv(settings.OCRHelperVariable, helper)
}

// Launch builds the helper, and starts a browser.
func Launch() (b playwright.Browser, stop func(), err error) {
	if err := BuildHelper(); err != nil {
		return nil, nil, err
	}
	return browsertest.Launch(playwright.Run)
}

// View returns a page of Launch's browser with the methods that package ocr calls.
func View(page playwright.Page) browser.Page {
	v := view{p: page, lastRequest: new(atomic.Int64)}
	page.OnRequest(func(playwright.Request) { v.lastRequest.Store(time.Now().UnixNano()) })
	return v
}

type view struct {
	browser.Page
	browser.Frame
	p           playwright.Page
	lastRequest *atomic.Int64
}

func (v view) Main() browser.Frame { return v }
func (v view) EvaluateAll(chain locator.Chain, function string, arg any) (any, error) {
	var parts []string
	for _, link := range chain {
		parts = append(parts, link.Arg.Text)
	}
	return v.p.Locator(strings.Join(parts, " >> internal:control=enter-frame >> ")).EvaluateAll(function, arg)
}
func (v view) Screenshot(browser.Shot) ([]byte, error) {
	return v.p.Screenshot(playwright.PageScreenshotOptions{Caret: playwright.ScreenshotCaretInitial})
}
func (v view) Requests() (int, time.Time) { return 0, time.Unix(0, v.lastRequest.Load()) }
func (v view) Click(x, y float64) error   { return v.p.Mouse().Click(x, y) }
func (v view) Press(key string) error     { return v.p.Keyboard().Press(key) }
func (v view) Type(text string) error     { return v.p.Keyboard().Type(text) }
