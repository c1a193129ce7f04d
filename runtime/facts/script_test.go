package facts_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/runtime/facts"
	"github.com/healfix/healfix/strategies"
)

func TestFingerprintHoldsWhatTellsAnElementApart(t *testing.T) {
	got := record(t, "/team/4711/members?page=2 "+users)["delete-grace"]
	e := got.Element
	if e.Role != "button" || e.Name != "Delete" || e.Record != "Grace | Editor" || e.Heading != "Team" || e.Within[0] != "#user-2" || e.Box.W == 0 {
		t.Errorf("element = %+v", e)
	}
	if got.Page.Path != "/team/*/members" || got.Sole {
		t.Errorf("path = %q, sole = %v", got.Page.Path, got.Sole)
	}
	var alikes []string
	for _, alike := range got.LookAlikes {
		alikes = append(alikes, alike.Summary())
	}
	for _, want := range []string{`button "Delete" in "Ada | Owner"`, `button "Delete" in "Linus | Editor"`, `button "Edit" in "Grace | Editor"`} {
		if !strings.Contains(strings.Join(alikes, "\n"), want) {
			t.Errorf("look-alikes %q lack %s", alikes, want)
		}
	}
}

func TestAllViewsOfAnElementAgree(t *testing.T) {
	for _, page := range []string{login + editor + users + cart + dialog + addresses + toolbar + stats + profile, lists["cards"]("Tea Rice"), lists["flat"]("Tea Rice")} {
		prints := record(t, page)
		if again := record(t, page); !reflect.DeepEqual(prints, again) {
			t.Error("a second recording of the same page differs")
		}
		var briefs map[string]strategies.Element
		stage.eval(t, &briefs, `Object.fromEntries(Object.entries(marks).map(([name, el]) => [name, facts.brief(el)]))`)
		now, names := look(t, page)
		for _, e := range now.Elements {
			name, marked := names[e.Ref]
			if !marked {
				continue
			}
			e.Ref, e.Parent = 0, 0
			e.Tidy()
			if want := prints[name].Element; fmt.Sprint(e) != fmt.Sprint(want) || !strategies.Same(want, briefs[name]) {
				t.Errorf("@%s\nfingerprint %+v\nsnapshot    %+v\nbrief       %+v", name, want, e, briefs[name])
			}
		}
	}
}

func TestNothingPrivateIsCollected(t *testing.T) {
	html, url := framed(`/a?token=SECRET#/b?code=SECRET <h1>Account</h1><ul><li><label>Name <input @a value="SECRET" data-value="SECRET"></label>
<label>Note <textarea @b>SECRET</textarea></label><div @c contenteditable><p>SECRET</p></div><input type="hidden" name="csrf" value="SECRET">
<label>PIN <input @d type="password"></label><button @e aria-labelledby="n">Go</button><span id="n">Send <input value="SECRET"></span>
<a @f href="https://ann:SECRET@shop.example/x;jsessionid=SECRET?key=SECRET#access_token=SECRET" data-url="/x?k=SECRET">Shop</a>
<a href="mailto:help@shop.example?body=SECRET"><img src="/i.png?sig=SECRET"></a><iframe @g src="about:blank?SECRET"></iframe></li></ul>`)
	var all json.RawMessage
	stage.eval(t, &all, `(show(...args), document.cookie = 'session=SECRET', marks.d.value = 'SECRET',
		[facts.snapshot(), Object.values(marks).map(el => [facts.fingerprint(el), facts.brief(el)])])`, html, url)
	if before, _, leaked := strings.Cut(string(all), "SECRET"); leaked {
		t.Errorf("a secret follows %q", before[max(0, len(before)-120):])
	}
	if !strings.Contains(string(all), "//shop.example/x") {
		t.Error("the link's address is missing")
	}
}

func TestScriptWorksOnHostilePages(t *testing.T) {
	for name, prelude := range map[string]string{
		"strict policy": `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; require-trusted-types-for 'script'">`,
		"replaced built-ins": `<script>const broken = () => { throw new Error('replaced') };
			Array.from = Object.assign = Object.values = window.URL = window.Set = broken; JSON.stringify = () => 'null';
			Array.prototype.toJSON = broken; Array.prototype.extra = Object.prototype.extra = 1; window.Node = window.Element = window.Text = null</script>`,
		"fields named like properties": `<form>` + each(`<input name="$">`, "id name children attributes length style parentNode parentElement firstChild lastChild") + `</form>`,
	} {
		t.Run(name, func(t *testing.T) {
			page, err := browser.NewPage()
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = page.Close() }()
			if _, err := page.Goto(browsertest.Serve(t, prelude+editor)); err != nil {
				t.Fatal(err)
			}
			text, err := page.Evaluate(`(facts => {
				const print = facts.fingerprint(document.getElementById('draft'));
				return print.element.name + ',' + print.lookAlikes[0].name + ';' + facts.snapshot();
			})(` + facts.Script + `)`)
			if err != nil {
				t.Fatal(err)
			}
			names, snapshot, _ := strings.Cut(text.(string), ";")
			now, err := facts.DecodeSnapshot(snapshot)
			if err != nil || names != "Save as draft,Save" || now.Elements[len(now.Elements)-1].Name != "Cancel" {
				t.Errorf("names = %q, %d elements, error %v", names, len(now.Elements), err)
			}
		})
	}
}

func TestOversizedPagesAreRefused(t *testing.T) {
	for limit, build := range map[string]string{
		"100000 elements": `box.innerHTML = '<i></i>'.repeat(100001)`,
		"600 deep":        `for (let i = 0; i < 700; i++) box = box.appendChild(document.createElement('div'))`,
	} {
		var text string
		stage.eval(t, &text, `(() => { show('<div @box hidden></div>', '/'); let box = marks.box; `+build+`; try { return facts.snapshot() } finally { show('', '/') } })()`)
		if _, err := facts.DecodeSnapshot(text); !errors.Is(err, facts.ErrPageTooLarge) || !strings.Contains(err.Error(), limit) {
			t.Errorf("error = %v, want one that names %s", err, limit)
		}
	}
}

func FuzzDecodeSnapshot(f *testing.F) {
	var text string
	stage.eval(f, &text, `(show(args[0], '/'), facts.snapshot())`, dialog)
	f.Add(text)
	want := record(f, dialog)["ok"]
	f.Fuzz(func(t *testing.T, text string) {
		now, err := facts.DecodeSnapshot(text)
		if err != nil {
			return
		}
		for _, c := range strategies.Match(want, now, click) {
			if c.Score < 0 || c.Score > 100 {
				t.Errorf("score = %d", c.Score)
			}
		}
	})
}
