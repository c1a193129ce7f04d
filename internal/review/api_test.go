package review_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/sidecar"
)

// A client does what the page does, without a browser.
type client struct {
	t   testing.TB
	url string
}

type fields map[string]any

type row struct{ ID, Group, State, Locator string }

func (c client) request(method, path string, body any) *http.Request {
	request := must(http.NewRequest(method, c.url+path, bytes.NewReader(must(json.Marshal(body)))))
	request.Header.Set("Origin", "http://"+request.Host)
	return request
}

func send(request *http.Request) (status int, body string, header http.Header) {
	response, err := http.DefaultClient.Do(request)
	must(0, err)
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(must(io.ReadAll(response.Body))), response.Header
}

func (c client) want(status int, text string, request *http.Request) string {
	c.t.Helper()
	got, body, _ := send(request)
	if got != status || !strings.Contains(body, text) {
		c.t.Fatalf("%s %s: got %d %.600s\nwant %d with %q", request.Method, request.URL.Path, got, body, status, text)
	}
	return body
}

func (c client) does(action string, body fields, message string) {
	c.t.Helper()
	c.want(http.StatusOK, message, c.request("POST", "api/"+action, body))
}

func (c client) refuses(action string, body fields, reason string) {
	c.t.Helper()
	c.want(http.StatusConflict, reason, c.request("POST", "api/"+action, body))
}

func (c client) rows() []row {
	c.t.Helper()
	var overview struct{ Rows []row }
	check(c.t, json.Unmarshal([]byte(c.want(http.StatusOK, "", c.request("GET", "api/overview", nil))), &overview))
	return overview.Rows
}

// card reloads the page, and finds the card of a locator.
func (c client) card(locator string) row {
	c.t.Helper()
	for _, row := range c.rows() {
		if strings.Contains(row.Locator, locator) {
			return row
		}
	}
	c.t.Fatalf("no card for %s", locator)
	return row{}
}

func (c client) wantState(locator, state string) {
	c.t.Helper()
	if got := c.card(locator).State; got != state {
		c.t.Fatalf("%s is %s, want %s", locator, got, state)
	}
}

func TestOnlyThePageGetsThrough(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	address := must(url.Parse(c.url))
	if address.Hostname() != "127.0.0.1" {
		t.Errorf("it listens on %s", address.Host)
	}
	approve := fields{"card": c.card("#pay").ID}
	for _, stranger := range []client{{t, "http://" + address.Host + "/"}, {t, c.url[:len(c.url)-2] + "/"}} {
		for _, path := range []string{"", "main.js", "api/overview"} {
			c.want(http.StatusForbidden, "open the whole address", stranger.request("GET", path, nil))
		}
		c.want(http.StatusForbidden, "open the whole address", stranger.request("POST", "api/approve", approve))
	}
	for _, origin := range []string{"", "null", "http://example.test", "http://127.0.0.1:1", "https://" + address.Host} {
		request := c.request("POST", "api/approve", approve)
		request.Header.Set("Origin", origin)
		c.want(http.StatusForbidden, "only the review page", request)
	}
	rebound := c.request("POST", "api/approve", approve)
	rebound.Host = "example.test:" + address.Port()
	rebound.Header.Set("Origin", "http://"+rebound.Host)
	c.want(http.StatusForbidden, "answers only as", rebound)
	c.want(http.StatusMethodNotAllowed, "", c.request("GET", "api/approve", approve))
	c.want(http.StatusBadRequest, "unreadable", c.request("POST", "api/approve", "text"))
	m.wantSource()
	m.wantDecisions()

	status, _, header := send(client{t, strings.TrimSuffix(c.url, "/")}.request("GET", "", nil))
	if policy := header.Get("Content-Security-Policy"); status != http.StatusOK || !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("status %d, policy %q", status, policy)
	}
}

func TestOnlyScreenshotsAreServed(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	shot, _ := m.store.Shot("cart")
	image := c.want(http.StatusOK, "", c.request("GET", "shots/"+shot, nil))
	m.write("private.jpg", image)
	check(t, os.Symlink(filepath.Join(m.root, "go.mod"), filepath.Join(m.store.Dir, "shots", "link.jpg")))
	check(t, os.Symlink(filepath.Join(m.root, "private.jpg"), filepath.Join(m.store.Dir, "shots", "photo.jpg")))
	for _, path := range []string{"shots/.gitignore", "shots/..%2Fprivate.jpg", "shots/shots%2F..%2F..%2Fprivate.jpg", "shots/shots/link.jpg", "shots/shots/photo.jpg", "..%2Fserver.go"} {
		c.want(http.StatusNotFound, "", c.request("GET", path, nil))
	}
}

func TestUndoInAnyOrder(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	coupon, pay, redeem := c.card("#coupon").ID, c.card("#pay").ID, c.card("Redeem").ID
	c.does("approve", fields{"card": coupon}, "Wrote")
	c.does("approve", fields{"card": redeem, "candidate": 1}, "Wrote")
	c.does("approve", fields{"card": pay, "typed": "form .pay"}, "Wrote")
	c.refuses("approve", fields{"card": pay}, "already approved")

	c.does("undo", fields{"card": coupon}, "Restored")
	m.wantSource("Redeem", "Use voucher", "#pay", "form .pay")
	m.wantDecisions(`+Locator(".cart").GetByText("Redeem") Use voucher`, `+Locator("#pay") `)
	c.does("undo", nil, "Restored")
	m.wantSource("Redeem", "Use voucher")
	c.does("undo", nil, "Restored")
	m.wantSource()
	m.wantDecisions()
	c.refuses("undo", nil, "nothing to undo")
}

func TestEditsMadeMeanwhileAreKept(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	coupon := c.card("#coupon").ID
	m.original = "// A line more.\n\n" + m.original
	m.write(testFile, m.original)
	c.does("approve", fields{"card": coupon}, "Wrote")
	m.wantSource("#coupon", "#voucher")

	m.write(testFile, strings.Replace(m.source(), "#pay", "#mine", 1))
	c.refuses("undo", nil, "edited since")
	m.wantSource("#coupon", "#voucher", "#pay", "#mine")
	m.wantDecisions(`+Locator("#coupon") Coupon`)
	c.wantState("#pay", "outdated")
}

func TestUndoFromTheCommandLineReopensTheCard(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	c.does("approve", fields{"card": c.card("#pay").ID}, "Wrote")
	c.wantState("#pay", "approved")
	client{t, m.serve()}.wantState("#pay", "applied")
	must(patch.Undo(m.store, ""))
	c.wantState("#pay", "open")
}

func TestRejectionsOutliveTheSession(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	pay := c.card("#pay").ID
	c.does("reject", fields{"card": pay}, "Rejected")

	c = client{t, m.serve()}
	c.wantState("#pay", "rejected")
	c.refuses("approve", fields{"card": pay}, "is rejected")
	c.refuses("approve-sure", fields{"cards": []string{pay, c.card("Redeem").ID, c.card("#gift-wrap").ID}}, "no sure heal")
	c.does("undo", fields{"card": pay}, "Forgot")
	m.wantDecisions()
	m.wantSource()
}

func TestARejectionCanBeUndoneAfterALaterRun(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	c.does("reject", fields{"card": c.card("#pay").ID}, "Rejected")
	m.record("TestCheckout", sidecar.Failed, m.event(`"#pay").Click`, sidecar.Refused, chain("#pay")))
	pay := c.card("#pay").ID
	c.want(http.StatusOK, `not offered: button \"Pay now\"`, c.request("GET", "api/card/"+pay, nil))
	c.does("undo", fields{"card": pay}, "Forgot")
	m.wantDecisions()
}

func TestWithLearningOffNothingIsStored(t *testing.T) {
	m := handmade(t)
	m.write(".healfix/config.toml", "learning = false\n")
	c := client{t, m.serve()}
	c.does("reject", fields{"card": c.card("#pay").ID}, "Learning is off")
	c.wantState("#pay", "rejected")
	m.wantDecisions()
	c.does("undo", nil, "Forgot")
	c.wantState("#pay", "open")
}

func TestBadChoicesChangeNothing(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	redeem, pay := c.card("Redeem").ID, c.card("#pay").ID
	for reason, choice := range map[string]fields{
		"pick a candidate":        {"card": redeem, "candidate": 9},
		"verified no locator":     {"card": redeem, "candidate": 2},
		"the locator is empty":    {"card": pay, "typed": " "},
		"is no selector":          {"card": pay, "typed": "button[name="},
		"that is the old locator": {"card": pay, "typed": "#pay"},
		"cannot be written":       {"card": pay, "typed": `GetByText("‹typed 1›")`},
		"already noted":           {"card": c.card("#help").ID, "typed": "#x"},
	} {
		c.refuses("approve", choice, reason)
	}
	m.record("TestCheckout", sidecar.PassedByHealing, m.event(`"#pay").Click`, sidecar.Healed, chain("#pay"), candidate(button("Other", "other", 0), 95, 0, "#other")))
	c.rows()
	c.refuses("approve", fields{"card": pay}, "a newer run")
	m.wantSource()
	m.wantDecisions()
}

func TestARefusalCanBeMendedByHand(t *testing.T) {
	m := handmade(t)
	c := client{t, m.serve()}
	c.does("approve", fields{"card": c.card("#gift-wrap").ID, "typed": `[name="wrap"]`}, "Wrote")
	m.wantSource("#gift-wrap", `[name=\"wrap\"]`)
}

func TestSourceThatDoesNotCompileLeavesTheEvidence(t *testing.T) {
	m := handmade(t)
	m.write(testFile, m.original+"func broken( {\n")
	c := client{t, m.serve()}
	c.want(http.StatusOK, "until the source loads", c.request("GET", "api/overview", nil))
	pay := c.card("#pay").ID
	c.refuses("approve", fields{"card": pay}, "cart_test.go")
	m.write(testFile, m.original)
	c.does("approve", fields{"card": pay}, "Wrote")
}

func BenchmarkFiveThousandEvents(b *testing.B) {
	m := crowded(b, 5000)
	c := client{b, m.serve()}
	rows := c.rows()
	all := make([]string, len(rows))
	for i, row := range rows {
		all[i] = row.ID
	}
	for _, step := range []struct {
		name string
		run  func(c client)
	}{
		{"start", func(client) { m.serve() }},
		{"overview", func(c client) { c.rows() }},
		{"card", func(c client) { c.want(http.StatusOK, "", c.request("GET", "api/card/"+all[2500], nil)) }},
		{"preview", func(c client) { c.does("preview", fields{"card": all[2500]}, "diff") }},
		{"insights", func(c client) { c.want(http.StatusOK, "", c.request("GET", "api/insights", nil)) }},
		{"approve one and undo", func(c client) {
			c.does("approve", fields{"card": all[2500]}, "Wrote")
			c.does("undo", nil, "Restored")
		}},
		{"approve all and undo", func(c client) {
			c.does("approve-sure", fields{"cards": all}, "Wrote 5000 heals")
			c.does("undo", nil, "Took 5000 heals")
		}},
	} {
		b.Run(step.name, func(b *testing.B) {
			for b.Loop() {
				step.run(client{b, c.url})
			}
		})
	}
}
