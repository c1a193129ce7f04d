package selectormethod

import pw "github.com/mxschmitt/playwright-go"

type embedding struct{ pw.Page }

type overriding struct{ pw.Page }

func (overriding) Locator(name string) {}

func pair() (string, string) { return "#a", "b" }

func fixed(page pw.Page, e embedding) error {
	page.Click(".delete")                                                 // want `Click with a selector takes the first of several matches; use Locator\(…\).Click`
	page.Fill("#name", "Ann")                                             // want `Fill with`
	page.Type("#name", "Ann")                                             // want `PressSequentially`
	e.Click("#a", pw.PageClickOptions{Timeout: pw.Float(1)})              // want `Click with`
	page.WaitForSelector("#a")                                            // want `WaitFor \(`
	_, err := page.WaitForSelector("#a", pw.PageWaitForSelectorOptions{}) // want `WaitFor \(`
	return err
}

func unfixed(page pw.Page, o overriding, options pw.PageClickOptions) (pw.ElementHandle, error) {
	page.Click("#a", options)                // want `Click with`
	o.Click("#a")                            // want `Click with`
	page.Fill("#a" /* the name */, "Ann")    // want `Fill with`
	page.Fill(pair())                        // want `Fill with`
	page.Click("*css=li >> text=Ann")        // want `Click with`
	page.EvalOnSelector("#a", "e => 1", nil) // want `Evaluate`
	return page.WaitForSelector("#a")        // want `WaitFor \(`
}

func nearMisses(page pw.Page) {
	page.Locator("#a").Click()
	page.Click("#a", pw.PageClickOptions{Strict: pw.Bool(true)})
	page.DragAndDrop("#a", "#b")
	page.QuerySelector("#a")
}
