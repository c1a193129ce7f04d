package check

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer/internal/suite"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
)

// all stands for every check in a list of names.
const all = "all"

// optIn holds the name of every check, and whether it starts switched off.
var optIn = map[string]bool{}

// A Choice switches checks on and off, and bans selectors by regular expression.
type Choice struct {
	Enable  []string `json:"enable"`
	Disable []string `json:"disable"`
	Banned  []string `json:"banned"`
}

// Chosen is what the command line says, which outranks each module's settings. It is set before any pass runs.
var Chosen Choice

// Configure's result is the *Config of a package, or nil if there is nothing in it to check.
var Configure = &analysis.Analyzer{
	Name:       "configure",
	Doc:        "read the settings and silence directives for the other checks",
	Requires:   []*analysis.Analyzer{suite.Analyzer},
	ResultType: reflect.TypeFor[*Config](),
	Run:        configure,
}

// A Config is what a package's settings and comments say about the checks.
type Config struct {
	Settings   settings.Settings
	Banned     []*regexp.Regexp
	Directives []Directive
	// choices are in order of rank.
	choices []Choice
}

func configure(pass *analysis.Pass) (any, error) {
	s := pass.ResultOf[suite.Analyzer].(*suite.Suite)
	// Only a dependency has a version. Its settings are not the user's, and a fault in them is not the user's to mend.
	if s == nil || (pass.Module != nil && pass.Module.Version != "") {
		return (*Config)(nil), nil
	}
	root, err := settings.ModuleRoot(s.Dir)
	if err != nil {
		return nil, err
	}
	c := &Config{Directives: directives(pass, s)}
	if c.Settings, err = settings.Load(root); err != nil {
		return nil, err
	}
	// No check reads the baseline, but it is the part that gets committed, and a merge conflict in it is no clean result.
	if _, err := sidecar.Open(root, c.Settings.Dir).Baselines(); err != nil {
		return nil, err
	}
	c.choices = []Choice{Chosen, {c.Settings.VetEnable, c.Settings.VetDisable, c.Settings.VetBanned}}
	for _, choice := range c.choices {
		banned, err := choice.Compile()
		if err != nil {
			return nil, fmt.Errorf("settings of %s: %w", root, err)
		}
		c.Banned = append(c.Banned, banned...)
	}
	return c, nil
}

// Compile checks the names of a choice, and returns its banned patterns.
func (c Choice) Compile() (banned []*regexp.Regexp, err error) {
	for _, name := range slices.Concat(c.Enable, c.Disable) {
		if _, known := optIn[name]; !known && name != all {
			return nil, fmt.Errorf("there is no check %q; the checks are %s", name, strings.Join(slices.Sorted(maps.Keys(optIn)), ", "))
		}
	}
	for _, source := range c.Banned {
		pattern, err := regexp.Compile(source)
		if err != nil {
			return nil, fmt.Errorf("banned pattern: %w", err)
		}
		banned = append(banned, pattern)
	}
	return banned, nil
}

// Enabled reports whether a check is on. Within one choice a name outranks "all", and off outranks on.
func (c *Config) Enabled(name string) bool {
	for _, choice := range c.choices {
		for _, listed := range []string{name, all} {
			switch {
			case slices.Contains(choice.Disable, listed):
				return false
			case slices.Contains(choice.Enable, listed):
				return true
			}
		}
	}
	return !optIn[name]
}

// OptIn reports whether a check is off until the settings enable it.
func OptIn(name string) bool { return optIn[name] }
