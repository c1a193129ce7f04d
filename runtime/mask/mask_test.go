package mask

import (
	"fmt"
	"strings"
	"testing"
)

func TestHide(t *testing.T) {
	for _, c := range []struct{ typed, text, want string }{
		{"hunter2", "Hello, HUNTER2!", "Hello, ‹typed 1›!"},
		{"two  words", "two words and two-words and two%20words", "‹typed 1› and ‹typed 1› and ‹typed 1›"},
		{"ada", "Canada, said Ada", "Canada, said ‹typed 1›"},
		{"7", "7", "‹typed 1›"},
		{"7", "Row 7", "Row 7"},
		{"東京都", "住所は東京都です", "住所は‹typed 1›です"},
		{"classified plans", "Saved classi… | Next", "Saved ‹typed 1›… | Next"},
		{"classified plans", "…fied plans | Next", "…‹typed 1› | Next"},
		{"classified plans", "Loading...", "Loading..."},
		{"first line\nsecond line", "second line", "‹typed 1›"},
		{"5551234567", "Call (555) 123-4567", "Call (‹typed 1›"},
		{"typed", "‹typed 4› was typed", "‹typed 4› was ‹typed 1›"},
	} {
		values := Values{Numbered: true}
		values.Add(c.typed)
		if got := values.Hide(c.text); got != c.want {
			t.Errorf("with %q typed, Hide(%q) = %q, want %q", c.typed, c.text, got, c.want)
		}
	}
}

func TestASubtestInheritsButDoesNotShare(t *testing.T) {
	parent, child := Values{Numbered: true}, Values{Numbered: true}
	parent.Add("first")
	child.Inherit(&parent)
	child.Add("second")
	if got := child.Hide("first second") + ", " + parent.Hide("second"); got != "‹typed 1› ‹typed 2›, second" {
		t.Errorf("got %q", got)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	var values Values
	for i := range 10 * maxValues {
		values.Add(fmt.Sprint("value", i))
	}
	if len(values.values) > maxValues || values.Hide(fmt.Sprint("value", 10*maxValues-1)) != Unnumbered {
		t.Errorf("%d values are kept, or not the latest", len(values.values))
	}
}

func TestSecrets(t *testing.T) {
	for text, want := range map[string]string{
		"Card 4242 4242 4242 4242 saved":          "Card ‹secret› saved",
		"/reset?token=abc&x=1 next":               "/reset?‹secret› next",
		"id 123e4567-e89b-12d3-a456-426614174000": "id ‹secret›",
		"key Zk3xP9qLm2Vb8RtY6wNc4H":              "key ‹secret›",
		"ProductDetailsContainerHeader":           "ProductDetailsContainerHeader",
		"Ready? Call 555 0100":                    "Ready? Call 555 0100",
	} {
		if got := Secrets(text); got != want {
			t.Errorf("Secrets(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzHide(f *testing.F) {
	f.Add("hunter2", "a ", "… b")
	f.Fuzz(func(t *testing.T, typed, before, after string) {
		var values Values
		values.Add(typed)
		hidden := values.Hide(before + typed + after)
		plain := len(typed) >= partLength && strings.Trim(typed, "0123456789") == "" && !strings.Contains(before, "‹")
		if plain && strings.Contains(hidden, typed) {
			t.Errorf("%q is left in %q", typed, hidden)
		}
	})
}
