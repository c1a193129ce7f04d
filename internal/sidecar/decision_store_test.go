package sidecar

import (
	"testing"

	"github.com/healfix/healfix/internal/locator"
)

func TestLaterDecisionReplacesEarlierOne(t *testing.T) {
	s := newStore(t)
	save := Decision{Locator: chain("#a").String(), Page: "/cart", Element: button("Save")}
	other := Decision{Locator: save.Locator, Page: "/cart", Element: button("Delete")}
	must(t, s.Decide(save, other, save))

	link := locator.Select("#b")
	link.Stack = locator.Stack{{File: "a_test.go", Line: 3}}
	save.Approved, save.Fix, save.Element.Box.X = true, &locator.Fix{To: 1, Links: locator.Chain{link}}, 40
	must(t, s.Decide(save))
	if got := get(s.Decisions())(t); len(got) != 2 || got[0].Approved == got[1].Approved {
		t.Fatalf("got %+v", got)
	}
	must(t, s.Undecide(other))
	got := get(s.Decisions())(t)
	if len(got) != 1 || got[0].Fix.Links.String() != `Locator("#b")` || got[0].Fix.Links[0].Stack != nil {
		t.Errorf("got %+v", got)
	}
}

func TestDecisionCoversOneCandidateOfOneLocator(t *testing.T) {
	d := Decision{Locator: chain("#a").String(), Page: "/cart", Element: button("Save")}
	moved := button("Save")
	moved.Box.Y = 300
	if !d.Covers(chain("#a"), "/cart", moved) {
		t.Error("it does not cover the element once that has moved")
	}
	if d.Covers(chain("#b"), "/cart", moved) || d.Covers(chain("#a"), "/home", moved) || d.Covers(chain("#a"), "/cart", button("Delete")) {
		t.Error("it covers another locator, page or element")
	}
}
