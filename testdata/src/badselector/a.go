package badselector

import (
	"strings"

	"github.com/mxschmitt/playwright-go"
)

func _(page playwright.Page, name string) {
	page.Locator("button:contains(Save)") // want `is invalid`
	page.Locator("a[href=/home]")         // want `needs quotes`
	page.Locator("/html/body")            // want `prefix xpath=`
	page.Locator("label=Name")            // want `no "label" engine`
	click(page, "#1st")                   // want `starts with a digit`

	page.Locator("text=it's (new")
	page.Locator("button:has-text('Save') >> nth=0")
	page.Locator("a[href=" + name)
	ownDialect(page, "label: Name")
	for _, step := range []struct{ verb, arg string }{{"open", "/home"}, {"click", "#a"}} {
		if step.verb == "click" {
			page.Click(step.arg)
		}
	}
	built := "a[href='"
	built += name + "']"
	page.Locator(built)
}

func click(page playwright.Page, target string) { page.Click(target) }

func ownDialect(page playwright.Page, target string) playwright.Locator {
	if text, ok := strings.CutPrefix(target, "label: "); ok {
		return page.GetByText(text)
	}
	return page.Locator(target)
}
