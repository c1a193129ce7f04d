package heal

import (
	"errors"

	"github.com/mxschmitt/playwright-go"
)

// ClickText clicks text that OCR finds on the screen, as in a canvas, an image or a closed shadow root.
// Like [FillText] and [SelectText] it skips the DOM, works in every mode, and refuses two equal matches.
func ClickText(page playwright.Page, text string) error { return onScreen(page, "Click", text) }

// FillText types the value into the field next to a label that OCR finds on the screen.
func FillText(page playwright.Page, label, value string) error {
	return onScreen(page, "Fill", label, value)
}

// SelectText picks an option from the dropdown next to a label that OCR finds on the screen.
func SelectText(page playwright.Page, label, option string) error {
	return onScreen(page, "SelectOption", label, option)
}

func onScreen(page playwright.Page, method, text string, args ...any) error {
	if _, err := theEngine(); err != nil {
		return err
	}
	shim, err := shimOf(page)
	if err != nil {
		return err
	}
	if shim.state == nil {
		return errors.New("healfix: this page is not covered; see the message above")
	}
	return shim.engine.OnScreen(shim.root().describe(call{method: method, args: args}), text)
}
