package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/plain"
)

// summaryItems keeps the summary, and the failures above it, within a screen or two.
const summaryItems = 20

// Summary writes the short text that ends "healfix test": one line if there is
// nothing to tell, and otherwise each item and then the command to run next.
func Summary(w io.Writer, runs []sidecar.TestRun, healScore int) {
	r := New(runs, nil, healScore)
	var text strings.Builder
	fmt.Fprintf(&text, "healfix: %s\n", r.Headline())
	for _, item := range r.Items[:min(len(r.Items), summaryItems)] {
		text.WriteString(item.lines("  "))
	}
	if more := len(r.Items) - summaryItems; more > 0 {
		fmt.Fprintf(&text, "  and %d more, which \"healfix report\" lists\n", more)
	}
	if len(r.Items) > 0 {
		fmt.Fprintf(&text, "next: %s\n", cmp.Or(r.Next(), `"healfix report" shows the totals; no source needs to change`))
	}
	_, _ = io.WriteString(w, text.String()) // a closed stderr must not change the tests' status
}

// lines starts with file:line, which terminals and editors turn into a link.
func (item Item) lines(indent string) string {
	return indent + plain.Line(join(": ", item.Where(), string(item.Kind), item.What())) + "\n" +
		indent + "    " + plain.Line(join("; ", item.Who(), item.Why())) + "\n"
}
