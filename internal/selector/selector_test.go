package selector

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

// describe prints a token as step.branch kind name op value <source>, and its flags.
func describe(source string, t Token) string {
	kind := []string{"", "tag", "id", "class", "attr", "text", "pseudo", "position"}[t.Kind]
	text := fmt.Sprintf("%d.%d %s %s%s%s <%s>", t.Step, t.Branch, kind, t.Name, t.Op, t.Value, source[t.Start:t.End])
	if t.Nested {
		text += " nested"
	}
	if t.Negated {
		text += " negated"
	}
	return text
}

func TestTokens(t *testing.T) {
	for source, want := range map[string][]string{
		`form#a\:b > .c[d^='e f'], i`: {"0.0 tag form <form>", `0.0 id a:b <#a\:b>`, "1.0 class c <.c>", "1.0 attr d^=e f <[d^='e f']>", "2.1 tag i <i>"},
		`li:not(.done):has-text("x") >> nth=0`: {
			"0.0 tag li <li>", "0.0 pseudo not.done <:not(.done)>", "0.0 class done <.done> nested negated",
			`0.0 text has-text*=x <:has-text("x")>`, "1.0 position nth0 <nth=0>",
		},
		`text=it's >> "Go" >> id=x`:         {"0.0 text text*=it's <text=it's>", `1.0 text text=Go <"Go">`, "2.0 id x <id=x>"},
		`role=button[name="Save"][pressed]`: {"0.0 attr role=button <button>", `0.0 text name=Save <[name="Save"]>`, "0.0 attr aria-pressed <[pressed]>"},
		`//a[@href and not(contains(@class, 'x'))][2]/b[text() = "y" ] | //i[b/@c='d']`: {
			"0.0 tag a <a>", "0.0 attr href <@href>", "0.0 attr class*=x <contains(@class, 'x')> negated", "0.0 position position2 <2>",
			"1.0 tag b <b>", `1.0 text text=y <text() = "y">`, "2.1 tag i <i>", "2.1 tag b <b> nested", "2.1 attr c=d <b/@c='d'> nested",
		},
	} {
		parsed, err := Parse(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		var got []string
		for _, token := range parsed.Tokens() {
			got = append(got, describe(source, token))
		}
		if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", source, got, want)
		}
	}
}

func TestSteps(t *testing.T) {
	const source = "a b>c, d >> xpath=//e/f[1] >> text=g"
	parsed, err := Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for _, s := range parsed.Steps() {
		got += fmt.Sprintf("(%d.%d %s %q %s)", s.Part, s.Branch, s.Engine, s.Combinator, source[s.Start:s.End])
	}
	want := `(0.0 css "" a)(0.0 css " " b)(0.0 css ">" c)(0.1 css "" d)(1.0 xpath "//" e)(1.0 xpath "/" f[1])(2.0 text ">>" text=g)`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLimits(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("a", MaxLength+1),
		strings.Repeat(":is(", 100) + "a" + strings.Repeat(")", 100),
		strings.Repeat("(", 100) + "//a" + strings.Repeat(")", 100),
	} {
		if _, err := Parse(source); err == nil {
			t.Errorf("%.20s... was accepted", source)
		}
	}
}

func TestUnknownEngineIsNamed(t *testing.T) {
	_, err := Parse("form >> tag=button")
	if fault := new(Error); !errors.As(err, &fault) || fault.Engine != "tag" {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`a#b.c[d="e" i]:not(f) > g`, `(//a[@b='c' or d])[1]/..`, `role=tab[name=/a/i][selected]`, `text="a" >> nth=1`, `xpath=id("a")/b`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		parsed, err := Parse(source)
		if err != nil {
			return
		}
		Brittle(source)
		previous := 0
		for _, token := range parsed.Tokens() {
			inOrder := previous <= token.Start && token.Start <= token.ValueStart && token.ValueStart <= token.ValueEnd &&
				token.ValueEnd <= token.End && token.End <= len(source)
			if !inOrder || token.Step < 0 || token.Step >= len(parsed.Steps()) {
				t.Fatalf("%q has the token %+v", source, token)
			}
			previous = token.Start
		}
	})
}

func FuzzEscape(f *testing.F) {
	for _, seed := range []string{"a", "1a", "-", "-1", "a b ", `"\`, ":r1:", "a>>b", "é\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" || len(text) > 1000 || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return
		}
		Stem(text)
		for _, source := range []string{"#" + Ident(text), "[a=" + String(text) + "]"} {
			parsed, err := Parse(source)
			if err != nil || len(parsed.Tokens()) != 1 || parsed.Tokens()[0].Value != text {
				t.Fatalf("%q does not read back as %q: %v", source, text, err)
			}
		}
	})
}
