package heal

import (
	"errors"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/sidecar"
)

const (
	oldForm = `<h1>Profile</h1><label>Nickname <input id=nick></label><button id=save onclick="document.title='saved'">Save profile</button>`
	newForm = `<h1>Profile</h1><label>Nickname <input id=alias></label><button id=store onclick="document.title='saved'">Save profile</button>`
)

// execute runs use as one passing execution of the same test, on a new page.
func execute(t *testing.T, html string, use func(playwright.Page)) {
	t.Helper()
	end := Begin("execution")
	use(open(t, html))
	ok(t, end(nil))
}

func TestCoreHealsAndCounts(t *testing.T) {
	save := func(page playwright.Page) {
		ok(t, page.Fill("#nick", "ada"))
		ok(t, expect.Locator(page.Locator("#nick")).ToHaveValue("ada"))
		ok(t, page.Locator("#save").Click())
		equal(t, "the title", must(page.Title()), "saved")
	}
	execute(t, oldForm, save)
	ResetStats()
	execute(t, newForm, save)
	stats := Stats()
	equal(t, "the counts", []any{stats.Activations, stats.Successes, stats.Failures, stats.Rate}, []any{3, 3, 0, 1.0})
	equal(t, "the last outcome", stats.Recent[len(stats.Recent)-1].Outcome, sidecar.Healed)
	ResetStats()
	equal(t, "activations after a reset", Stats().Activations, 0)
}

func TestCoreOptionsHoldForOnePage(t *testing.T) {
	click := func(page playwright.Page) error { return page.Locator("#save").Click() }
	execute(t, oldForm, func(page playwright.Page) { ok(t, click(page)) })
	execute(t, newForm, func(page playwright.Page) {
		other := Wrap(t, open(t, newForm), SkipLocators("#save"))
		other.SetDefaultTimeout(1500)
		if err := click(other); !errors.Is(err, playwright.ErrTimeout) {
			t.Errorf("on the page that skips the locator: got %v, want a timeout", err)
		}
		ok(t, click(page))
	})
}

func TestCoreSuggestionsDoNotAct(t *testing.T) {
	execute(t, oldForm, func(page playwright.Page) { ok(t, page.Locator("#save").Click()) })
	execute(t, newForm, func(page playwright.Page) {
		best := must(Suggestions(page.Locator("#save")))[0]
		equal(t, "the best", []any{best.Element.ID, best.Score >= 90, len(best.Reasons) > 0}, []any{"store", true, true})
		equal(t, "the title", must(page.Title()), "")
		ok(t, best.Locator.Click())
		equal(t, "the title after a click", must(page.Title()), "saved")

		if _, err := Suggestions(page.(*pageShim).rawPage.Locator("#save")); err == nil {
			t.Error("an unwrapped locator got suggestions")
		}
		t.Setenv("PATH", "")
		if err := best.Apply(); err == nil || !strings.Contains(err.Error(), "PATH") {
			t.Errorf("without the command: got %v, want an error that says so", err)
		}
	})
}

func TestCoreHealIsAStepOfASmallTrace(t *testing.T) {
	var text string
	var size int
	saveWith := func(button string) func(playwright.Page) {
		return func(page playwright.Page) {
			text, size = traceOf(t, page, func() {
				for range 5 {
					ok(t, page.GetByLabel("Nickname").Fill("ada"))
					must(page.Locator("h1").TextContent())
				}
				ok(t, page.Locator(button).Click())
			})
		}
	}
	execute(t, oldForm, saveWith("#save"))
	execute(t, newForm, func(page playwright.Page) { saveWith("#store")(page.(*pageShim).rawPage) })
	plain := size
	execute(t, newForm, saveWith("#save"))
	if !strings.Contains(text, "healfix: healed") {
		t.Error("the trace has no step for the heal")
	}
	t.Logf("the trace has %d bytes, and %d without healfix", size, plain)
	if size > plain*110/100 {
		t.Error("that is over 10% more")
	}
}

// byTracking agrees on elements with the same data-track.
type byTracking struct{}

func (byTracking) Name() string { return "tracking" }

func (byTracking) Compare(recorded, candidate *Element) (float64, string, bool) {
	return 1, "tracked alike", recorded.Data["data-track"] == candidate.Data["data-track"]
}

func TestCustomStrategyAndReveal(t *testing.T) {
	const menu = `<h1>Files</h1><button id=menu ondblclick="entry.hidden=false">Menu</button><button id=entry data-track=7 `
	execute(t, menu+">Rename</button>", func(page playwright.Page) { ok(t, page.Locator("#entry").Click()) })
	execute(t, menu+"hidden>Rename</button>", func(page playwright.Page) {
		page = Wrap(t, page, WithReveal("menu", func(page playwright.Page, _ playwright.Locator) (bool, error) {
			return true, page.Locator("#menu").Dblclick()
		}))
		ok(t, page.Locator("#entry").Click())
	})
	execute(t, strings.Replace(menu, "id=entry", "id=item", 1)+">Rename</button>", func(page playwright.Page) {
		best := must(Suggestions(Wrap(t, page, WithCustomStrategy(byTracking{})).Locator("#entry")))[0]
		if !strings.Contains(strings.Join(best.Reasons, "\n"), "tracked alike") {
			t.Errorf("the reasons %q lack the custom strategy's", best.Reasons)
		}
	})
}
