package xpath

import "pages"

func throughFacts(form pages.Form) {
	pages.Click(form.Page, "//p[4]", "//p[5]") // want `\[4\]`
	pages.Form{Submit: "//p[6]"}.Send()        // want `\[6\]`
}
