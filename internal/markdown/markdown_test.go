package markdown

import "testing"

func TestProseLeavesOrdinaryWordsAndKeepsTheRestWhole(t *testing.T) {
	for text, want := range map[string]string{
		"the look-alike's score (über 90) is low.":     "the look-alike's score (über 90) is low.",
		`text "Add to cart" is gone`:                   "text `\"Add to cart\"` is gone",
		`use GetByRole("link", Exact: true) from here`: "use `GetByRole(\"link\", Exact: true)` from here",
		"ask @dev about `x`":                           "ask `@dev` about `` `x` ``",
	} {
		if got := Prose(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
