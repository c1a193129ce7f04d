// Package facts holds the script that describes a page's elements, and reads what it returns.
// The script only collects; package strategies judges.
package facts

import (
	_ "embed"
	"regexp"
	"strings"
)

var (
	//go:embed tree.js
	treeJS string
	//go:embed text.js
	textJS string
	//go:embed aria.js
	ariaJS string
	//go:embed context.js
	contextJS string
	//go:embed describe.js
	describeJS string
	//go:embed lookalikes.js
	lookAlikesJS string
	//go:embed page.js
	pageJS string
	//go:embed snapshot.js
	snapshotJS string
	//go:embed api.js
	apiJS string
)

// Script is a JavaScript expression that touches no global. It evaluates to an object with these functions,
// where options is {testIdAttribute, except} and may be left out. except lists elements that are not to be
// recorded as look-alikes.
//
//	ref(el)                   a number that names el for as long as the object lives
//	element(ref)              that element, or null once it has left the document
//	describe(el, options)     the JSON form of a strategies.Element
//	brief(el, options)        the part of it that strategies.Same needs, without layout
//	fingerprint(el, options)  the JSON form of a strategies.Fingerprint
//	page()                    the JSON form of a strategies.Page
//	snapshot(options)         a string for DecodeSnapshot
//
// None reads a field's value, or the text of a textarea or an editable element.
var Script = "(() => {\n'use strict';\n" +
	InOneScope(treeJS+textJS+ariaJS+contextJS+describeJS+lookAlikesJS+pageJS+snapshotJS+apiJS) +
	"return factsAPI();\n})()"

// InOneScope drops the imports and exports of joined modules, which a page cannot load under every policy.
// Each import must therefore take one line, and top-level names must differ between the files.
func InOneScope(modules string) string {
	var script strings.Builder
	for line := range strings.Lines(modules) {
		if !strings.HasPrefix(line, "import ") && !commentLine.MatchString(line) {
			script.WriteString(strings.TrimLeft(strings.TrimPrefix(line, "export "), " "))
		}
	}
	return script.String()
}

// commentLine matches a line that is all comment. A script is sent to every document, so a third of its bytes are worth saving.
var commentLine = regexp.MustCompile(`^\s*(?://.*|(?:/\*)?\*(?: (?:[^*]|\*[^/])*)?(?:\*?/)?)\s*$`)
