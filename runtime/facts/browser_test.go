package facts_test

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/runtime/facts"
	"github.com/healfix/healfix/strategies"
)

var (
	browser playwright.Browser
	// stage is the tab that most tests share: replacing its content is much quicker than loading a page.
	stage *tab
)

func TestMain(m *testing.M) {
	var stop func()
	var err error
	if browser, stop, err = browsertest.Launch(playwright.Run); err != nil {
		log.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, `<!doctype html><title>Acme</title><style>body{font:16px sans-serif;margin:0}header,main,footer{padding:16px 24px}
nav a{margin-right:16px}button,input,select{font:inherit;margin:4px;padding:6px 12px}label{display:block}</style><body>`)
	}))
	code := 1
	if stage, err = openTab(server.URL); err == nil {
		code = m.Run()
	} else {
		log.Print(err)
	}
	server.Close()
	stop()
	os.Exit(code)
}

// A tab is a page with the script in it, as the global facts.
type tab struct{ playwright.Page }

// install also defines show, which replaces the body and takes each @name marker off its element into marks.
var install = `() => {
	const facts = window.facts = ` + facts.Script + `;
	window.show = (html, url) => {
		history.replaceState(null, '', url);
		document.body.setHTMLUnsafe(html);
		window.marks = {};
		const strip = root => root.querySelectorAll('*').forEach(el => {
			for (const name of el.getAttributeNames()) if (name[0] === '@') { marks[name.slice(1)] = el; el.removeAttribute(name) }
			if (el.shadowRoot) strip(el.shadowRoot);
		});
		strip(document);
	};
}`

func openTab(url string) (*tab, error) {
	page, err := browser.NewPage()
	if err != nil {
		return nil, err
	}
	if _, err := page.Goto(url); err != nil {
		return nil, err
	}
	_, err = page.Evaluate(install)
	return &tab{page}, err
}

// eval decodes the value of an expression into result.
func (b *tab) eval(t testing.TB, result any, expression string, args ...any) {
	t.Helper()
	value, err := b.Evaluate("args => JSON.stringify("+expression+")", args)
	if err == nil {
		err = json.Unmarshal([]byte(value.(string)), result)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// framed puts content between a header and a footer. Content may begin with its address, as in "/orders <h1>".
func framed(content string) (html, url string) {
	url = "/"
	if strings.HasPrefix(content, "/") {
		url, content, _ = strings.Cut(content, " ")
	}
	return `<header><nav><a href="#home">Home</a><a @nav href="#orders">Orders</a><a href="#account">Account</a></nav></header><main>` + content +
		`</main><footer><a href="#terms">Terms</a> <a href="#privacy">Privacy</a></footer>`, url
}

// record returns the fingerprints of a page's marked elements, as they would be stored.
func record(t testing.TB, content string) map[string]strategies.Fingerprint {
	t.Helper()
	html, url := framed(content)
	var prints map[string]strategies.Fingerprint
	stage.eval(t, &prints, `(show(...args), Object.fromEntries(Object.entries(marks).map(([name, el]) => [name, facts.fingerprint(el)])))`, html, url)
	for name, print := range prints {
		print.Tidy()
		prints[name] = print
	}
	return prints
}

// look returns a page's snapshot, and the names of its marked elements by ref.
func look(t testing.TB, content string) (strategies.Snapshot, map[int]string) {
	t.Helper()
	html, url := framed(content)
	var seen struct {
		Snapshot string
		Names    map[int]string
	}
	stage.eval(t, &seen, `(show(...args), {snapshot: facts.snapshot(), names: Object.fromEntries(Object.entries(marks).map(([name, el]) => [facts.ref(el), name]))})`, html, url)
	snapshot, err := facts.DecodeSnapshot(seen.Snapshot)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot, seen.Names
}
