package facts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/healfix/healfix/runtime/facts"
	"github.com/healfix/healfix/strategies"
)

// ledger is a page of about so many elements, with a marked button in its last row.
func ledger(elements int) string {
	var b strings.Builder
	for row := range elements / 10 {
		fmt.Fprintf(&b, `<tr id="row-%d"><td><input type="checkbox"></td><td><a href="/c/%[1]d">Customer %[1]d</a></td><td><span class="badge">Open</span></td>`+
			`<td><button class="btn edit">Edit</button><button @last class="btn remove">Delete</button></td></tr>`, row)
	}
	return `<h1>Customers</h1><table><tbody>` + b.String() + `</tbody></table>`
}

// BenchmarkSearch times collecting, sending, decoding and scoring, and scoring alone.
func BenchmarkSearch(b *testing.B) {
	for _, size := range []int{5000, 50000} {
		html, url := framed(ledger(size))
		var want strategies.Fingerprint
		stage.eval(b, &want, `(show(...args), facts.fingerprint(marks.last))`, html, url)
		var now strategies.Snapshot
		score := func(b *testing.B) {
			if best := first(strategies.Match(want, now, click)); best.Score < 90 {
				b.Fatalf("best = %+v", best)
			}
		}
		b.Run(fmt.Sprint(size, "/all"), func(b *testing.B) {
			for b.Loop() {
				text, err := stage.Evaluate(`facts.snapshot()`)
				if err == nil {
					now, err = facts.DecodeSnapshot(text.(string))
				}
				if err != nil {
					b.Fatal(err)
				}
				score(b)
			}
		})
		if now.Elements != nil {
			b.Run(fmt.Sprint(size, "/scoring"), func(b *testing.B) {
				for b.Loop() {
					score(b)
				}
			})
		}
	}
}

// BenchmarkRecord times, inside the page, what a green run asks of a page of 5,000 elements.
func BenchmarkRecord(b *testing.B) {
	html, url := framed(ledger(5000))
	stage.eval(b, new(int), `(show(...args), document.body.offsetHeight)`, html, url)
	for _, call := range []string{"page", "brief", "fingerprint"} {
		b.Run(call, func(b *testing.B) {
			stage.eval(b, new(int), `(() => { for (let i = 0; i < args[1]; i++) facts[args[0]](marks.last); return 0 })()`, call, b.N)
		})
	}
}
