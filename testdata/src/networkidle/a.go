package networkidle

import "github.com/mxschmitt/playwright-go"

const ownStateNetworkidle = 1

func _(page playwright.Page) {
	page.Goto("/", playwright.PageGotoOptions{WaitUntil: playwright.WaitUntilStateNetworkidle}) // want `networkidle is slow or flaky`
	page.WaitForLoadState(playwright.LoadStateNetworkidle)                                      // want `networkidle`

	page.Goto("/", playwright.PageGotoOptions{WaitUntil: playwright.WaitUntilStateLoad})
	_ = ownStateNetworkidle
}
