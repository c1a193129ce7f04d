package facts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/healfix/healfix/strategies"
)

// An app is a page before and after a change.
type app struct{ before, after string }

// edit makes an app whose second version replaces each old string with its new one.
func edit(before string, oldNew ...string) app {
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(before, oldNew[i]) {
			panic(fmt.Sprintf("%q is not in %s", oldNew[i], before))
		}
	}
	return app{before, strings.NewReplacer(oldNew...).Replace(before)}
}

// The sorts of call.
var (
	click       = strategies.Query{Need: strategies.NeedClick}
	clickByText = strategies.Query{Need: strategies.NeedClick, ByText: true}
	fill        = strategies.Query{Need: strategies.NeedType}
	fillByText  = strategies.Query{Need: strategies.NeedType, ByText: true}
	tick        = strategies.Query{Need: strategies.NeedCheck}
	choose      = strategies.Query{Need: strategies.NeedSelect}
	upload      = strategies.Query{Need: strategies.NeedUpload}
	enter       = strategies.Query{Need: strategies.NeedFrame}
	see         = strategies.Query{}
	seeByText   = strategies.Query{ByText: true}
	read        = strategies.Query{ReadsText: true}
)

// A change is an app and a call on each of the named elements.
type change struct {
	name    string
	app     app
	query   strategies.Query
	targets string
}

// An outcome judges the best candidate, which bears the mark found.
type outcome func(score int, found, target string) bool

func healed(score int, found, target string) bool { return score >= 90 && found == target }

func reviewed(score int, found, target string) bool {
	return score >= 70 && score < 90 && found == target
}

func refused(score int, _, _ string) bool { return score < 90 }

func expect(t *testing.T, want outcome, changes []change) {
	t.Helper()
	for _, c := range changes {
		t.Run(c.name, func(t *testing.T) {
			prints := record(t, c.app.before)
			now, names := look(t, c.app.after)
			for target := range strings.FieldsSeq(c.targets) {
				print, ok := prints[target]
				if !ok {
					t.Fatalf("nothing is marked @%s", target)
				}
				candidates := strategies.Match(print, now, c.query)
				if best := first(candidates); !want(best.Score, names[best.Element.Ref], target) {
					t.Errorf("@%s:%s", target, listing(candidates, names))
				}
			}
		})
	}
}

func first(candidates []strategies.Candidate) strategies.Candidate {
	if len(candidates) == 0 {
		return strategies.Candidate{}
	}
	return candidates[0]
}

func listing(candidates []strategies.Candidate, names map[int]string) string {
	var b strings.Builder
	for _, c := range candidates[:min(2, len(candidates))] {
		fmt.Fprintf(&b, "\n%d @%s %s", c.Score, names[c.Element.Ref], c.Element.Summary())
		if c.Score > 20 {
			fmt.Fprintf(&b, " %.1f", c.Evidence)
		}
		if c.Doubt != strategies.DoubtNone {
			b.WriteString(": " + c.Reasons[0])
		}
	}
	return b.String()
}
