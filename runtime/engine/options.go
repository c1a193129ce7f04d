package engine

import (
	"regexp"
	"slices"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/strategies"
)

// Options are the settings, and what only Go code can add to them.
type Options struct {
	settings.Settings
	// Custom strategies join those that Settings selects.
	Custom []strategies.Strategy
	// Reveals run after the built-in reveal steps.
	Reveals []Reveal
}

// A Reveal is a user's own step of the ladder. It reports whether it changed anything.
type Reveal struct {
	Name string
	Run  func(Call) (changed bool, err error)
}

// A config is options that were checked and made ready for use. It never changes.
type config struct {
	Options
	strategies              []strategies.Strategy
	skipTests, skipLocators []*regexp.Regexp
}

func newConfig(options Options) (*config, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	selected, err := strategies.Named(options.Strategies)
	if err != nil {
		return nil, err
	}
	return &config{
		Options: options, strategies: slices.Concat(selected, options.Custom),
		skipTests: compileAll(options.SkipTests), skipLocators: compileAll(options.SkipLocators),
	}, nil
}

// compileAll takes patterns that Validate has passed.
func compileAll(patterns []string) (compiled []*regexp.Regexp) {
	for _, pattern := range patterns {
		compiled = append(compiled, regexp.MustCompile(pattern))
	}
	return compiled
}

func (c *config) with(changes ...func(*Options)) (*config, error) {
	options := c.Options
	options.Custom, options.Reveals = slices.Clip(options.Custom), slices.Clip(options.Reveals)
	for _, change := range changes {
		change(&options)
	}
	return newConfig(options)
}

// leavesOut reports whether the settings keep healfix away from a call.
func (c *config) leavesOut(test string, chain locator.Chain) bool {
	return c.Mode == settings.Off ||
		slices.ContainsFunc(c.skipTests, func(pattern *regexp.Regexp) bool { return pattern.MatchString(test) }) ||
		slices.ContainsFunc(c.skipLocators, func(pattern *regexp.Regexp) bool {
			return pattern.MatchString(chain.String()) ||
				slices.ContainsFunc(chain, func(link locator.Link) bool { return link.Arg != nil && pattern.MatchString(link.Arg.Text) })
		})
}

// takes reports whether a step of the ladder is switched on.
func (c *config) takes(step string) bool { return !slices.Contains(c.SkipSteps, step) }

// reveals reports whether a reveal step is switched on.
func (c *config) reveals(step string) bool { return c.takes("reveal") && c.takes(step) }
