package heal

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSourcesAreTheUsersOwn(t *testing.T) {
	top := t.TempDir()
	for name, text := range map[string]string{
		"go.work":             "go 1.26\r\n\r\nuse (\r\n\t./app // the suite\r\n\t\"./pagé objects\"\r\n)\r\n",
		"app/go.mod":          "\uFEFFmodule example.com/app\n\nrequire example.com/kit v1.0.0\n\nreplace example.com/kit => ../kit\n",
		"pagé objects/go.mod": "module \"example.com/pages\"\n",
		"kit/go.mod":          "module example.com/kit\n",
		"other/go.mod":        "module example.com/other\n",
	} {
		ok(t, os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o755))
		ok(t, os.WriteFile(filepath.Join(top, name), []byte(text), 0o644))
	}
	found := findSources(filepath.Join(top, "app"), "")
	for file, want := range map[string]string{
		top + "/app/e2e/a_test.go":            "e2e/a_test.go",
		top + "/pagé objects/cart.go":         "../pagé objects/cart.go",
		top + "/kit/kit.go":                   "../kit/kit.go",
		"example.com/app/e2e/a_test.go":       "e2e/a_test.go",
		"example.com/kit@v1.0.0/kit.go":       "../kit/kit.go",
		top + "/other/other.go":               "",
		top + "/app/vendor/lib/lib.go":        "",
		top + "/app/.cache/lib@v1.2.3/lib.go": "",
		"example.com/application/a.go":        "",
		"testing/testing.go":                  "",
	} {
		got, own := found.relative(file)
		if !own {
			got = ""
		}
		equal(t, file, got, want)
	}
}
