package respell

import (
	"slices"
	"testing"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/strategies"
)

func chain(t *testing.T, text string) locator.Chain {
	t.Helper()
	parsed, err := locator.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestCarry(t *testing.T) {
	for _, c := range []struct{ old, mended, other, want string }{
		{"#a", "#b", "#a", `Locator("#b")`},
		{"#a .x", "#b .x", "#a", `Locator("#b")`},
		{"#cart .item", "#cart .line", "#cart .item.sold", `Locator("#cart .line.sold")`},
		{"#cart .item", "#cart .line", "#saved .item", ""},
		{`Locator("#a")`, `GetByTestId("a")`, `Locator("#a").Locator("p")`, `GetByTestId("a").Locator("p")`},
		{`Locator(".row").First()`, `GetByTestId("a").First()`, `Locator(".row")`, ""},
		{"#a", "#b", "#ab", ""},
	} {
		if got, _ := Carry(chain(t, c.old), chain(t, c.mended), chain(t, c.other)); got.String() != c.want && (c.want != "" || got != nil) {
			t.Errorf("after %s became %s, %s becomes %s, want %s", c.old, c.mended, c.other, got, c.want)
		}
	}
}

func TestScopes(t *testing.T) {
	for text, want := range map[string][]string{
		"#form .row button": {`Locator("#form .row")`, `Locator("#form")`},
		"div > button":      nil,
		"#label + input":    nil,
	} {
		var got []string
		for _, scope := range Scopes(chain(t, text), true) {
			got = append(got, scope.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("Scopes(%s) = %q, want %q", text, got, want)
		}
	}
}

func TestAChangeOfMeaningIsAnObjection(t *testing.T) {
	was := strategies.Element{Tag: "li", Classes: []string{"order", "paid"}, Text: "Kelp"}
	for _, c := range []struct {
		selector string
		now      []string
		objects  bool
	}{
		{".order.paid", []string{"order"}, true},
		{".order.paid", []string{"order", "overdue"}, true},
		{".order.paid", []string{"purchase-order", "paid"}, false},
	} {
		now := Node{Element: strategies.Element{Tag: "li", Classes: c.now, Text: "Kelp"}}
		_, objection := Propose(Input{Chain: chain(t, c.selector), Recorded: &was, Target: now, Check: true})
		if (objection != "") != c.objects {
			t.Errorf("%s on the classes %q: objection %q, want one: %t", c.selector, c.now, objection, c.objects)
		}
	}
}
