package golangci

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

func build(raw any) ([]*analysis.Analyzer, error) {
	create, err := register.GetPlugin("healvet")
	if err != nil {
		return nil, err
	}
	p, err := create(raw)
	if err != nil {
		return nil, err
	}
	return p.BuildAnalyzers()
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, raw := range map[string]any{
		`no check "slep"`: map[string]any{"disable": []string{"slep"}},
		`"enabled"`:       map[string]any{"enabled": []string{"title"}},
	} {
		if _, err := build(raw); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCacheKeyFollowsSidecarAndSettings(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	key := func() string {
		analyzers, err := build(nil)
		must(err)
		must(analysis.Validate(analyzers))
		return analyzers[len(analyzers)-1].Name
	}
	must(os.WriteFile("go.mod", []byte("module app\n"), 0o600))
	empty := key()
	if again := key(); again != empty {
		t.Errorf("the key went from %s to %s with no change", empty, again)
	}
	must(sidecar.Open(root, ".healfix").Decide(sidecar.Decision{Locator: `Locator("#save")`}))
	decided := key()
	must(os.WriteFile(filepath.FromSlash(settings.File), []byte(`vet_enable = ["title"]`), 0o600))
	if configured := key(); decided == empty || configured == decided {
		t.Errorf("the keys %s, %s and %s do not all differ", empty, decided, configured)
	}
}
