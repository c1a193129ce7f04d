package xpath

import (
	"fmt"

	"pages"

	pw "github.com/mxschmitt/playwright-go"
	old "github.com/playwright-community/playwright-go"
)

const (
	third  = "//ul/li[3]" // want `position \[3\]`
	unused = "//ul/li[4]"
)

func direct(page pw.Page, older old.Page) {
	page.Locator("xpath=/html/body/div/a") // want `selector "xpath=/html/body/div/a" spells out the path from the root of the page; .* \(xpath\)`
	older.Locator("//div[2]/a")            // want `position \[2\]`
	page.DragAndDrop("#a", "//div[2]")     // want `position`
	page.Locator(third)
	page.Locator(third)
	page.Locator(pages.Absolute) // want `from the root`
}

func computed(page pw.Page, name string) {
	page.Locator(fmt.Sprintf("//div[2]/a[text()=%q]", name)) // want `position \[2\]`
	page.Locator("//div[2]/a[@id='" + name + "']")           // want `@id='…'`
}

func tables(page pw.Page) {
	for _, row := range []struct{ name, target string }{
		{"//not/a[1]/selector", "//div[5]"}, // want `\[5\]`
	} {
		page.Locator(row.target)
	}
	byName := map[string]string{
		"used":   "//div[6]", // want `\[6\]`
		"unused": "//div[7]",
	}
	page.Locator(byName["used"])
}

func outer(page pw.Page, targets ...string) {
	for _, target := range targets {
		func(s string) {}(target)
		inner(page, target)
	}
}

func inner[P pw.Page](page P, target string) { page.Locator(target) }

func helpers(page pw.Page) {
	outer(page, "#fine", "//p[2]") // want `\[2\]`
	click := func(target string) { page.Click(target) }
	click("//p[3]") // want `\[3\]`
}

type lookalike struct{}

func (lookalike) Locator(selector string) {}

func nearMisses(page pw.Page) {
	page.Locator("//button[@name='save']")
	page.Locator("//tr[@id='total']/td[2]")
	page.Locator("xpath=ancestor::form[1]")
	page.GetByText("//div[2]")
	page.Fill("#path", "//div[2]")
	page.FrameLocator()
	lookalike{}.Locator("//div[2]")
}
