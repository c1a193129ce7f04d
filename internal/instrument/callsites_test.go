package instrument

import (
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAdopt(t *testing.T) {
	api := types.NewPackage("github.com/mxschmitt/playwright-go", "playwright")
	for _, name := range []string{"Run", stockAssertions, "Page"} {
		api.Scope().Insert(types.NewVar(token.NoPos, api, name, nil))
	}
	const shim = "z.example/app/.healfix/shim/runtime/heal"
	spell := strings.NewReplacer("PW", `"`+api.Path()+`"`, "SHIM", `"`+shim+`"`, "@", "package p\n\n").Replace
	for _, c := range []struct{ name, before, after string }{
		{"sole import", "@import PW\n\nvar r = playwright.Run\n", "@import SHIM\n\nvar r = heal.Run\n"},
		{
			"import still used",
			"@import pw PW // why\n\nvar r, p = pw.Run(), pw.Page(nil)\n",
			"@import (\n\tpw PW // why\n\tSHIM\n)\n\nvar r, p = heal.Run(), pw.Page(nil)\n",
		},
		{
			"comments realigned",
			"@import (\n\t\"os\"\n\n\tPW\n)\n\nvar (\n\ta = playwright.NewPlaywrightAssertions() // a\n\tb = os.Args                              // b\n)\n",
			"@import (\n\t\"os\"\n\n\tSHIM\n)\n\nvar (\n\ta = heal.NewAssertions() // a\n\tb = os.Args              // b\n)\n",
		},
		{
			"dot import, and fields of the same name",
			"@import . PW\n\nvar a, b = T{Run: Run}, t.Run\n",
			"@import SHIM\n\nvar a, b = T{Run: heal.Run}, t.Run\n",
		},
		{
			"shadowed",
			"@import PW\n\nvar p playwright.Page\n\nfunc f(playwright T) { playwright.Run() }\n",
			"@import PW\n\nvar p playwright.Page\n\nfunc f(playwright T) { playwright.Run() }\n",
		},
		{
			"names taken in the file and in the package",
			"@import PW\n\nfunc f(heal int) { playwright.Run() }\n",
			"@import heal3 SHIM\n\nfunc f(heal int) { heal3.Run() }\n",
		},
		{
			"shim already imported",
			"@import (\n\tPW\n\th SHIM\n)\n\nvar a, b = h.Run, playwright.Run\n",
			"@import (\n\th SHIM\n)\n\nvar a, b = h.Run, h.Run\n",
		},
		{
			"odd spacing",
			"@import (\n\tPW\n)\nvar  a,b=playwright.Run,playwright.Page(nil)",
			"@import (\n\tSHIM\n\tPW\n)\nvar  a,b=heal.Run,playwright.Page(nil)",
		},
	} {
		for form, save := range map[string]func(string) string{
			"clean":   spell,
			"Windows": func(s string) string { return "\uFEFF" + strings.ReplaceAll(spell(s), "\n", "\r\n") },
		} {
			t.Run(c.name+"/"+form, func(t *testing.T) {
				path, text := filepath.Join(t.TempDir(), "p.go"), save(c.before)
				for _, pass := range []string{"first", "second"} {
					if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
						t.Fatal(err)
					}
					file, err := parseSource(path, 0)
					if err != nil {
						t.Fatal(err)
					}
					change, err := file.adopt(api, shim, map[string]bool{"heal2": true})
					if text = string(change.After); err != nil || text != save(c.after) {
						t.Fatalf("%s pass: %v\ngot  %q\nwant %q", pass, err, text, save(c.after))
					}
				}
			})
		}
	}
}
