package heal

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/engine"
	"github.com/healfix/healfix/strategies"
)

type (
	// Mode says what is done about a broken locator.
	Mode = settings.Mode
	// Settings holds everything that the environment and .healfix/config.toml can set.
	Settings = settings.Settings
	// A Strategy compares one aspect of two elements.
	Strategy = strategies.Strategy
	// An Element is what healfix knows of an element.
	Element = strategies.Element
)

// The modes.
const (
	Off     = settings.Off     // leave every call alone
	Auto    = settings.Auto    // heal where that is safe
	Suggest = settings.Suggest // record candidates, and fail as usual
	Assist  = settings.Assist  // pause and ask
)

// An Option changes a setting: for the process through [Configure], or for one page through [Wrap].
type Option struct {
	change func(*engine.Options)
	// fault is what is wrong with the option's arguments.
	fault error
}

func apply(o *engine.Options, options []Option) {
	for _, option := range options {
		if option.change != nil {
			option.change(o)
		}
	}
	if o.Dir != "" && !filepath.IsAbs(o.Dir) {
		o.Dir = filepath.Join(moduleRoot(), o.Dir)
	}
}

// WithSettings changes any setting. The function may be called more than once, and must replace a list
// rather than write to its items.
func WithSettings(change func(*Settings)) Option {
	return Option{change: func(o *engine.Options) { change(&o.Settings) }}
}

// WithMode sets the mode.
func WithMode(mode Mode) Option { return WithSettings(func(s *Settings) { s.Mode = mode }) }

// WithScores sets the least score that heals, and the least that is kept for review. The defaults are 90 and 70.
func WithScores(heal, review int) Option {
	return WithSettings(func(s *Settings) { s.HealScore, s.ReviewScore = heal, review })
}

// WithStrategies selects built-in strategies by name: semantic, text, attribute, structural, visual.
func WithStrategies(names ...string) Option {
	return WithSettings(func(s *Settings) { s.Strategies = slices.Clone(names) })
}

// WithCustomStrategy adds a strategy to the built-in ones.
func WithCustomStrategy(strategy Strategy) Option {
	if strategy == nil {
		return Option{fault: errors.New("the custom strategy is nil")}
	}
	return Option{change: func(o *engine.Options) { o.Custom = append(slices.Clip(o.Custom), strategy) }}
}

// WithLimits sets the longest wait for a page to go quiet, and for a healed element to be ready in the first round.
func WithLimits(settle, gate time.Duration) Option {
	return WithSettings(func(s *Settings) { s.SettleLimit, s.GateLimit = settle, gate })
}

// WithDir sets the sidecar folder. A relative one is taken from the module root.
func WithDir(dir string) Option { return WithSettings(func(s *Settings) { s.Dir = dir }) }

// WithQuiet keeps heals out of the test's log. They are still recorded.
func WithQuiet(quiet bool) Option { return WithSettings(func(s *Settings) { s.Quiet = quiet }) }

// WithLearning says whether runs heed what people approved and rejected, and the heals of earlier runs.
func WithLearning(learning bool) Option {
	return WithSettings(func(s *Settings) { s.Learning = learning })
}

// SkipSteps switches off steps of the ladder (reveal, find-again, gate, ocr)
// or single reveal steps (front, scroll, lazy, network, animation, overlay).
func SkipSteps(steps ...string) Option {
	return WithSettings(func(s *Settings) { s.SkipSteps = slices.Concat(s.SkipSteps, steps) })
}

// SkipTests leaves alone the tests whose names match one of the regular expressions.
func SkipTests(patterns ...string) Option {
	return WithSettings(func(s *Settings) { s.SkipTests = slices.Concat(s.SkipTests, patterns) })
}

// SkipLocators leaves alone the locators that match one of the regular expressions,
// written as in healfix's messages: Locator("#cart").GetByRole("button").
func SkipLocators(patterns ...string) Option {
	return WithSettings(func(s *Settings) { s.SkipLocators = slices.Concat(s.SkipLocators, patterns) })
}

// WithReveal adds a step that runs after the built-in reveal steps when a call cannot reach its target.
// The step reports whether it changed anything. It gets playwright-go's own objects, so its calls are
// neither recorded nor healed.
func WithReveal(name string, step func(page playwright.Page, target playwright.Locator) (changed bool, err error)) Option {
	if step == nil {
		return Option{fault: fmt.Errorf("the reveal step %q is nil", name)}
	}
	reveal := engine.Reveal{Name: name, Run: func(c engine.Call) (bool, error) {
		frame := c.Frame.(frameView).raw
		target, err := rebuild(frame, c.Chain)
		if err != nil {
			return false, err
		}
		return step(frame.Page(), target)
	}}
	return Option{change: func(o *engine.Options) { o.Reveals = append(slices.Clip(o.Reveals), reveal) }}
}
