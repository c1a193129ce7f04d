// Package golangci registers healvet's checks as the golangci-lint module plugin "healvet".
package golangci

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/settings"
)

func init() {
	register.Plugin("healvet", func(raw any) (register.LinterPlugin, error) {
		choice, err := register.DecodeSettings[analyzer.Choice](raw)
		if err != nil {
			return nil, err
		}
		return plugin{}, analyzer.Choose(choice)
	})
}

type plugin struct{}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers adds an analyzer that does nothing, and is named after the sidecar's content.
// golangci-lint caches findings by source and by the analyzers' names, and would otherwise hide a change to it.
func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	sum, err := sidecarSum()
	if err != nil {
		return nil, err
	}
	return append(analyzer.All(), &analysis.Analyzer{
		Name: fmt.Sprintf("sidecar%x", sum),
		Doc:  "ties cached findings to the sidecar and the settings",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}), nil
}

// sidecarSum covers the current module, and those of its workspace.
func sidecarSum() ([]byte, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	modules, err := patch.Workspace(dir)
	if err != nil {
		return nil, err
	}
	if root, err := settings.ModuleRoot(dir); err == nil {
		modules = append(modules, root)
	}
	hash := sha256.New()
	for _, root := range modules {
		evidence, store, config, err := plan.Read(root)
		if err == nil {
			_, err = store.Baselines()
		}
		if err != nil {
			return nil, err
		}
		if err := json.NewEncoder(hash).Encode([]any{evidence, config}); err != nil {
			return nil, err
		}
	}
	return hash.Sum(nil)[:8], nil
}
