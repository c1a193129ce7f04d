// Package site is the app behind the scripts for healfix diff, apply and harden. APP=after renames its ids.
package site

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

const html = `<!doctype html><title>Library</title><h1>Loans</h1>
<ul><li id="loan-1">Emma <button class="renew">Renew</button></li><li id="loan-2">Ulysses <button class="renew">Renew</button></li></ul>
<label>Title <input id="title-field" name="title"></label>
<div><button id="reserve-button" onclick="document.querySelector('dialog').show()">Reserve</button></div>
<dialog id="reserve-box"><h2>Reserved</h2><button onclick="this.parentNode.close()">Done</button></dialog>`

var redesign = strings.NewReplacer(`"loan-`, `"borrowed-`, "title-field", "book-title", "reserve-button", "hold-button", "reserve-box", "hold-box")

// Open starts a browser on the app.
func Open(t *testing.T) playwright.Page {
	t.Helper()
	pw, err := playwright.Run()
	Must(t, err)
	t.Cleanup(func() { pw.Stop() })
	chromium, err := exec.LookPath("chromium")
	Must(t, err)
	browser, err := pw.Chromium.Launch(playwright.BrowserTypeLaunchOptions{ExecutablePath: &chromium})
	Must(t, err)
	t.Cleanup(func() { browser.Close() })
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if os.Getenv("APP") == "after" {
			redesign.WriteString(w, html)
		} else {
			fmt.Fprint(w, html)
		}
	}))
	t.Cleanup(server.Close)
	page, err := browser.NewPage()
	Must(t, err)
	_, err = page.Goto(server.URL)
	Must(t, err)
	return page
}

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
