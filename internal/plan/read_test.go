package plan_test

import (
	"path/filepath"
	"testing"

	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/sidecar"
)

func TestDecisionsCountOnlyWhileLearning(t *testing.T) {
	root := newModule(t)
	if err := sidecar.Open(root, ".healfix").Decide(sidecar.Decision{Locator: `Locator("#old")`, Approved: true}); err != nil {
		t.Fatal(err)
	}
	for setting, want := range map[string]int{"learning = true": 1, "learning = false": 0} {
		write(t, filepath.Join(root, ".healfix", "config.toml"), setting)
		if ev, _, _, err := plan.Read(root); err != nil || len(ev.Decisions) != want {
			t.Errorf("%s: %d decisions, want %d; err = %v", setting, len(ev.Decisions), want, err)
		}
	}
}
