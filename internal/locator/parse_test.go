package locator

import (
	"reflect"
	"strings"
	"testing"
)

var typed = map[string]string{
	`  form > button.save `:                 `Locator("form > button.save")`,
	`li:nth-child(2)`:                       `Locator("li:nth-child(2)")`,
	`(//a[@rel="next"])[1]`:                 "Locator(`(//a[@rel=\"next\"])[1]`)",
	`text=Save (draft)`:                     `Locator("text=Save (draft)")`,
	`GetByRole("button", Name: "Größe")`:    `GetByRole("button", Name: "Größe")`,
	`Locator("li").Nth(-1).Last()`:          `Locator("li").Nth(-1).Last()`,
	"GetByText(regexp(`^\\d+$`))":           "GetByText(regexp(`^\\d+$`))",
	`Locator("tr", Has: GetByText("Tea"))`:  `Locator("tr", Has: GetByText("Tea"))`,
	`s.page.GetByTestId("pay") // comment`:  `GetByTestId("pay")`,
	`page.GetByRole(pw.AriaRole("link"))`:   `GetByRole("link")`,
	"page.\n\tLocator(\"a\").\r\n\tFirst()": `Locator("a").First()`,
	`page.GetByRole(*playwright.AriaRoleHeading, playwright.PageGetByRoleOptions{Name: regexp.MustCompile("(?i)cart"), Level: playwright.Int(2), Exact: new(true),})`: `GetByRole("heading", Exact: true, Level: 2, Name: regexp("(?i)cart"))`,
	`page.Locator("tr").Filter(playwright.LocatorFilterOptions{HasNot: page.Locator("th").First()})`:                                                                  `Locator("tr").Filter(HasNot: Locator("th").First())`,
}

func TestParse(t *testing.T) {
	for text, want := range typed {
		if chain, err := Parse(text); err != nil || chain.String() != want {
			t.Errorf("Parse(%q) = %s, %v; want %s", text, chain, err, want)
		}
	}
}

func TestParseNamesTheMistake(t *testing.T) {
	for text, want := range map[string]string{
		" ":                                       "empty",
		strings.Repeat("Or(", 2000):               "longer than 4096",
		`page.getByRole("button")`:                "getByRole makes no locator; use one of And,",
		`Locator("a").Click()`:                    "Click makes no locator",
		`Locator("a`:                              "not terminated",
		`Locator("a"`:                             "expected ), found the end",
		`Locator("a"); os.Exit(1)`:                "expected a dot or the end, found ;",
		`Locator(name)`:                           "name is not a literal",
		`GetByRole("button", "Save")`:             "expected an option",
		`GetByRole("button", Label: "Save")`:      "no option Label; it has Checked,",
		`GetByText("a", Exact: "yes")`:            "Exact takes true or false",
		`GetByText("a", Exact: true, Exact:true)`: "given twice",
		`GetByText(regexp("("))`:                  "missing closing )",
		`GetByTestId("a", Exact: true)`:           "takes no options",
		`Locator("a").Nth()`:                      "Nth takes a number",
		`Locator("a").Nth(99999999999)`:           "out of range",
		`Locator("a").First(1)`:                   "First takes no argument",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.50q): got error %v, want one with %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range typed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		chain, err := Parse(text)
		if err != nil || len(chain.String()) > maxTyped {
			return
		}
		if again, err := Parse(chain.String()); err != nil || !reflect.DeepEqual(again, chain) {
			t.Errorf("%q prints as %s, which parses as %s, %v", text, chain, again, err)
		}
	})
}

func TestBetween(t *testing.T) {
	chain := func(selectors string) (c Chain) {
		for _, selector := range selectors {
			c = append(c, Select(string(selector)))
		}
		return c
	}
	for _, test := range []struct {
		old, replacement, links string
		from, to                int
	}{
		{"a", "x", "x", 0, 1},
		{"abc", "axc", "x", 1, 2},
		{"abc", "x", "x", 0, 3},
		{"ab", "abx", "bx", 1, 2},
		{"abc", "ac", "c", 1, 3},
		{"ab", "ab", "b", 1, 2},
	} {
		got := Between(chain(test.old), chain(test.replacement))
		if want := (Fix{test.from, test.to, chain(test.links)}); !reflect.DeepEqual(got, want) {
			t.Errorf("Between(%s, %s) = %v, want %v", test.old, test.replacement, got, want)
		}
	}
}
