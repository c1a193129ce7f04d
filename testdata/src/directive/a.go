package directive

import "github.com/mxschmitt/playwright-go"

func _(page playwright.Page) {
	//healvet:ignore sleep // want `needs the checks and a reason`
	//healvet:ignore slep the token expires // want `there is no check "slep"`
	//healvet:skip sleep the token expires // want `needs the checks and a reason`
	//healvet:ignore sleep,force the token expires
	// healvet: this is prose
	page.WaitForTimeout(1)
}
