//healvet:ignore xpath a vendor's widget

package xpath

import "github.com/mxschmitt/playwright-go"

func wholeFile(page playwright.Page) { page.Locator("//div[2]") }
