package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/runtime/heal"
)

const (
	mixedCalls = 200
	callRounds = 3
	healRounds = 11
)

// orders is a page with a field, a button and a value for each of 67 orders, and plain rows up to about so many elements.
func orders(elements int) string {
	var html strings.Builder
	html.WriteString(`<!doctype html><title>Depot</title><h1>Orders</h1><table>`)
	for n := range max(mixedCalls/3+1, elements/8) {
		fmt.Fprintf(&html, `<tr><td>Order %d<td><input id="note-%[1]d" aria-label="Note %[1]d"><td><button id="ship-%[1]d">Ship</button><td><b id="sum-%[1]d">%[1]d</b>`, n)
	}
	return html.String()
}

// A depot serves pages to a browser, and runs steps on them as executions of a test.
type depot struct {
	plain, healing playwright.Browser
	html, url      string
}

func withDepot(measure func(*depot) error) error {
	dir, err := os.MkdirTemp("", "bench-sidecar")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	d := &depot{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, d.html) }))
	defer server.Close()
	d.url = server.URL
	for mode, browser := range map[heal.Mode]*playwright.Browser{heal.Off: &d.plain, heal.Auto: &d.healing} {
		if err := heal.Configure(heal.WithMode(mode), heal.WithDir(dir), heal.WithQuiet(true)); err != nil {
			return err
		}
		launched, stop, err := browsertest.Launch(heal.Run)
		if err != nil {
			return err
		}
		defer stop()
		*browser = launched
	}
	return errors.Join(heal.Configure(heal.WithMode(heal.Auto)), measure(d))
}

// time runs steps on a new page, and counts the end of the test too, where a baseline is written.
func (d *depot) time(browser playwright.Browser, test, path string, steps func(playwright.Page) error) (time.Duration, error) {
	page, err := browser.NewPage()
	if err != nil {
		return 0, err
	}
	defer page.Close()
	if _, err := page.Goto(d.url + path); err != nil {
		return 0, err
	}
	time.Sleep(300 * time.Millisecond) // the browser's own work after a load would count against whichever goes first
	end, start := heal.Begin(test), time.Now()
	err = steps(page)
	err = errors.Join(err, end(err))
	return time.Since(start), err
}

func mixed(page playwright.Page) (err error) {
	for call := 0; call < mixedCalls && err == nil; call++ {
		switch n := call / 3; call % 3 {
		case 0:
			err = page.Locator(fmt.Sprint("#note-", n)).Fill(fmt.Sprint("fragile ", n))
		case 1:
			err = page.Locator(fmt.Sprint("#ship-", n)).Click()
		default:
			_, err = page.Locator(fmt.Sprint("#sum-", n)).TextContent()
		}
	}
	return err
}

func greenCalls(suite) error {
	return withDepot(func(d *depot) error {
		row("Healing off", "playwright-go's own objects", "`%T`", d.plain)
		for _, size := range []struct {
			name, goal string
			elements   int
		}{{"a small page", "1.04×", 0}, {"5,000 elements", "1.10×", 5000}} {
			d.html = orders(size.elements)
			var plain, first, recorded []time.Duration
			for round := range callRounds {
				test := fmt.Sprint("mixed ", size.name, round)
				for _, way := range []struct {
					browser playwright.Browser
					times   *[]time.Duration
				}{{d.healing, &first}, {d.plain, &plain}, {d.healing, &recorded}} {
					took, err := d.time(way.browser, test, "", mixed)
					if err != nil {
						return err
					}
					*way.times = append(*way.times, took)
				}
			}
			ratioRow("200 mixed calls on "+size.name, size.goal, median(recorded), median(plain))
			ratioRow("The same, first recording", "", median(first), median(plain))
		}
		return nil
	})
}

func healTime(suite) error {
	return withDepot(func(d *depot) error {
		for _, elements := range []int{0, 5000} {
			var plain, first, again []time.Duration
			for round := range healRounds {
				button := fmt.Sprint("#ship-", round)
				var clicks []time.Duration
				twice := func(page playwright.Page) (err error) {
					for range 2 {
						start := time.Now()
						err = errors.Join(err, page.Locator(button).Click())
						clicks = append(clicks, time.Since(start))
					}
					return err
				}
				// A heal on another page is no precedent.
				path := fmt.Sprintf("/depot%c/orders%[1]c", 'k'+elements/5000)
				d.html = orders(elements)
				_, plainErr := d.time(d.plain, "plain", path, twice)
				_, recordErr := d.time(d.healing, path+button, path, twice)
				d.html = strings.ReplaceAll(d.html, `"ship-`, `"send-`)
				_, healErr := d.time(d.healing, path+button, path, twice)
				if err := errors.Join(plainErr, recordErr, healErr); err != nil {
					return err
				}
				plain, first, again = append(plain, clicks[0]), append(first, clicks[4]-clicks[0]), append(again, clicks[5]-clicks[1])
			}
			what := "What a heal adds on a small page; when it repeats"
			if elements > 0 {
				what = "The same on 5,000 elements"
			}
			row(what, "0.4 s; 20 ms", "%.2f s; %d ms (to a click of %d ms)", median(first).Seconds(), median(again).Milliseconds(), median(plain).Milliseconds())
		}
		return nil
	})
}
