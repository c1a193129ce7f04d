package oneshot

import (
	"errors"
	"log"

	"assert"
	"pages"

	"github.com/mxschmitt/playwright-go"
)

func TestAfterAnAction(page playwright.Page, add, rows playwright.Locator) {
	assert.NoError(add.Click())
	n, err := rows.Count() // want `Count looks once, straight after Click, .* ToHaveCount`
	assert.NoError(err)
	assert.Equal(3, n)

	page.Keyboard().Press("Enter")
	if shown, _ := row(page).IsVisible(); !shown { // want `after Press`
		log.Fatal("no row")
	}
	assert.Equal("/done", page.URL()) // want `ToHaveURL`

	submit(page)
	text, _ := rows.TextContent() // want `after Click`
	assert.Equal("3", text)
}

func TestNearMisses(page playwright.Page, add, rows playwright.Locator, often bool) {
	page.Goto("/")
	n, _ := rows.Count()
	assert.Equal(3, n)

	add.Click()
	waitFor(rows)
	n, _ = rows.Count()
	assert.Equal(3, n)

	add.Click()
	n, _ = waitFor(rows).Count()
	assert.Equal(3, n)

	page.ExpectResponse("**", func() error { return add.Click() })
	n, _ = rows.Count()
	assert.Equal(3, n)

	pages.Click(page, "#a", "may wait")
	n, _ = rows.Count()
	assert.Equal(3, n)

	add.Click()
	assert.Eventually(func() bool {
		n, _ := rows.Count()
		assert.True(n < 9)
		return n == 3
	})
	n, _ = rows.Count()
	assert.Equal(3, n)

	add.Fill("Ann")
	value, _ := add.InputValue()
	assert.Equal("Ann", value)

	if often {
		add.Click()
	} else {
		n, _ = rows.Count()
		assert.Equal(3, n)
	}

	add.Click()
	if shown, err := rows.IsVisible(); err != nil {
		log.Fatal(err)
	} else if shown {
		add.Click()
	}
}

func thenItIsShown(l playwright.Locator) error {
	if shown, _ := l.IsVisible(); !shown { // want `whatever this helper's caller has just done`
		return errors.New("hidden")
	}
	return nil
}

func waitsFirst(l playwright.Locator) {
	l.WaitFor()
	shown, _ := l.IsVisible()
	assert.True(shown)
}

func row(page playwright.Page) playwright.Locator { return page.Locator("tr") }

func submit(page playwright.Page) { page.Locator("#submit").Click() }

func waitFor(l playwright.Locator) playwright.Locator {
	l.WaitFor()
	return l
}
