package unseen

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const suite = "package e2e\n\nimport pw \"github.com/playwright-community/playwright-go\"\n"

func TestCheck(t *testing.T) {
	t.Setenv("GOWORK", "")
	t.Setenv("GOFLAGS", "-tags=ci")
	for name, c := range map[string]struct {
		files      map[string]string
		tags, want string
	}{
		"no suite":      {map[string]string{"a.go": "package a // playwright-go"}, "", "<nil>"},
		"visible":       {map[string]string{"e2e/a_test.go": suite}, "", "<nil>"},
		"tagged":        {map[string]string{"e2e/a_test.go": "//go:build e2e\n\n" + suite}, "", "add -tags ci,e2e"},
		"tag given":     {map[string]string{"e2e/a_test.go": "//go:build e2e\n\n" + suite}, "e2e", "<nil>"},
		"GOFLAGS":       {map[string]string{"a.go": "//go:build ci\n\n" + suite}, "", "<nil>"},
		"BOM and CRLF":  {map[string]string{"a.go": "\ufeff//go:build e2e\r\n\r\n" + suite}, "", "add -tags ci,e2e"},
		"fewest tags":   {map[string]string{"a.go": "//go:build (a && b || c) && !d\n\n" + suite}, "x", "add -tags x,c"},
		"one visible":   {map[string]string{"a.go": "//go:build e2e\n\n" + suite, "b.go": suite}, "", "<nil>"},
		"other system":  {map[string]string{"a.go": "//go:build plan9\n\n" + suite}, "", "constraints exclude a.go"},
		"nested module": {map[string]string{"e2e/go.mod": "module e2e", "e2e/a.go": suite}, "", "run the command in e2e"},
		"workspace":     {map[string]string{"go.work": "go 1.24\nuse .\nuse ./e2e", "e2e/go.mod": "module e2e", "e2e/a.go": suite}, "", "<nil>"},
		"vendored":      {map[string]string{"vendor/x/a.go": suite, "a.go": "//go:build e2e\n\n" + suite}, "", "add -tags ci,e2e"},
		"version pin":   {map[string]string{"tools.go": "//go:build tools\n\n" + strings.Replace(suite, "pw ", "_ ", 1)}, "", "<nil>"},
	} {
		files := fstest.MapFS{"go.mod": {Data: []byte("module app")}}
		for path, text := range c.files {
			files[path] = &fstest.MapFile{Data: []byte(text)}
		}
		dir := t.TempDir()
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(Check(dir, SplitTags(c.tags))); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
