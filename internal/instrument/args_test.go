package instrument

import (
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ args, patterns, tags, own string }{
		{"", "", "", ""},
		{"-tags e2e ./a ./b", "./a ./b", "e2e", ""},
		{"./a --tags=e2e -v", "./a", "e2e", ""},
		{"-tags a -tags b -run ./x ./a", "./a", "b", ""},
		{"-test.run X -v=false ./a", "./a", "", ""},
		{"-run -mine ./a", "./a", "", ""},
		{"./a -mine ./b", "./a ./b", "", "true"},
		{"-custom ./a -tags e2e", "", "e2e", ""},
		{"./a -custom value -mine=false", "./a", "", "false"},
		{"./a -custom=value word -tags e2e", "./a", "", ""},
		{"./a -v ./b -tags e2e", "./a", "", ""},
		{"./a -args -tags e2e -mine", "./a", "", ""},
		{"./a -- -mine", "./a", "", ""},
		{"./a -tags", "./a", "", ""},
	} {
		args := strings.Fields(c.args)
		line := Parse(args, "mine")
		tags, _ := line.Value("tags")
		own, _ := line.Value("mine")
		if patterns := strings.Join(line.patterns(), " "); patterns != c.patterns || tags != c.tags || own != c.own {
			t.Errorf("%q: patterns %q, tags %q, own flag %q", c.args, patterns, tags, own)
		}
		if !slices.Equal(line.Words(), args) {
			t.Errorf("%q came back as %q", c.args, line.Words())
		}
	}
}

func TestDefaultsTakeQuotedFlags(t *testing.T) {
	var g goTool
	g.vars.GOFLAGS = `-v '-overlay=my files/o.json' "-tags=a b"`
	overlay, _ := g.defaults().Value("overlay")
	tags, _ := g.defaults().Value("tags")
	if overlay != "my files/o.json" || tags != "a b" {
		t.Errorf("overlay %q, tags %q", overlay, tags)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-tags e2e ./... -run X -custom y -args z")
	f.Add("- -- -= --=x")
	f.Fuzz(func(t *testing.T, text string) {
		args := strings.Split(text, " ")
		if words := Parse(args, "mine").Words(); !slices.Equal(words, args) {
			t.Errorf("%q came back as %q", args, words)
		}
	})
}
