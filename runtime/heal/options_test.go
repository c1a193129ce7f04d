package heal

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/runtime/engine"
)

func TestBadOptionIsNamedAndChangesNothing(t *testing.T) {
	before := process.options
	for setting, option := range map[string]Option{
		"mode":          WithMode("sometimes"),
		"heal_score":    WithScores(101, 70),
		"strategies":    WithStrategies("psychic"),
		"settle_limit":  WithLimits(-time.Second, time.Second),
		"skip_steps":    SkipSteps("dance"),
		"skip_tests":    SkipTests("("),
		"skip_locators": SkipLocators("("),
		"strategy":      WithCustomStrategy(nil),
		"reveal":        WithReveal("empty", nil),
	} {
		if err := Configure(WithQuiet(true), option); err == nil || !strings.Contains(err.Error(), setting) {
			t.Errorf("got %v, want an error that names %s", err, setting)
		}
	}
	equal(t, "the options", process.options, before)
}

// fatalT notes Fatal instead of ending the test.
type fatalT struct {
	*testing.T
	message string
}

func (t *fatalT) Fatal(args ...any) { t.message = fmt.Sprint(args...) }

func TestWrapRefusesBadInput(t *testing.T) {
	page := open(t, "")
	for want, wrap := range map[string]func(T){
		"mode":                               func(t T) { Wrap(t, page, WithMode("sometimes")) },
		"not a page that playwright-go made": func(t T) { Wrap(t, struct{ playwright.Page }{page}) },
		"<nil> is not a page":                func(t T) { Wrap(t, nil) },
	} {
		noting := &fatalT{T: t}
		if wrap(noting); !strings.Contains(noting.message, want) {
			t.Errorf("got %q, want %q", noting.message, want)
		}
	}
}

func TestRevealGetsOwnObjects(t *testing.T) {
	page := open(t, "<p>text</p>")
	var options engine.Options
	apply(&options, []Option{WithReveal("read", func(given playwright.Page, target playwright.Locator) (bool, error) {
		same(t, "the step's page", given, page.(*pageShim).rawPage)
		return must(target.TextContent()) == "text", nil
	})})
	equal(t, "the step's result", must(options.Reveals[0].Run(engine.Call{Frame: viewOf(page).Main(), Chain: css("p")})), true)
}
