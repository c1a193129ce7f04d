package vision

import (
	"testing"

	"github.com/healfix/healfix/runtime/ocr/wire"
)

func TestWantIs(t *testing.T) {
	for _, c := range []struct {
		wanted      wire.Wanted
		same, other []string
	}{
		{wire.Wanted{Text: "Sign in"}, []string{"SIGN IN", "Signin", "Sign in →", "» Sign in…", "@ Sign in", "Sign in:"},
			[]string{"", "Sign", "Sign up", "Sign in?", "Sign in now", "Don't sign in", "- Sign in", "Sing in"}},
		{wire.Wanted{Text: "Import"}, []string{"lmport", "|mport"}, []string{"Export", "1mport", "Imports"}},
		{wire.Wanted{Text: "Don’t ask"}, []string{"Don't ask"}, []string{"Do ask"}},
		{wire.Wanted{Text: "Row 11"}, []string{"Row11"}, []string{"Row 1 1", "Row 1", "Row 111", "Row ll", "Row -11", "Row 1.1"}},
		{wire.Wanted{Text: "Zählen"}, []string{"ZÄHLEN"}, []string{"Zahlen"}},
		{wire.Wanted{Text: "a.c"}, []string{"a.c"}, []string{"abc"}},
		{wire.Wanted{Text: "→"}, nil, []string{"", "←"}},
		{wire.Wanted{Text: `Pay|Pay \d+`, Pattern: true}, []string{"Pay", "Pay 12", "Pay 12 →"}, []string{"Repay", "Pay 12 later"}},
		{wire.Wanted{Text: `x*`, Pattern: true}, []string{"xx"}, []string{""}},
	} {
		wants, err := compile([]wire.Wanted{c.wanted})
		if err != nil {
			t.Fatal(err)
		}
		for _, reading := range c.same {
			if !wants[0].is(reading) {
				t.Errorf("%q is not taken for %q", reading, c.wanted.Text)
			}
		}
		for _, reading := range c.other {
			if wants[0].is(reading) {
				t.Errorf("%q is taken for %q", reading, c.wanted.Text)
			}
		}
	}
}
