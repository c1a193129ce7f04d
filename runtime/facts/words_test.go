package facts_test

import (
	"testing"

	"github.com/healfix/healfix/strategies"
)

func TestLocatorWordsAloneNeedAnUnmistakableMatch(t *testing.T) {
	named := func(attributes ...string) strategies.Words { return strategies.Words{Attributes: attributes} }
	const bare = `<form><input @user id="user" placeholder="Username"><input @pass id="pass" type="password" placeholder="Password"><button @go>Login</button></form>`
	for _, c := range []struct {
		name, page string
		words      strategies.Words
		query      strategies.Query
		target     string // empty for a refusal
	}{
		{"placeholder", bare, named("username-wrong"), fill, "user"},
		{"password", bare, named("password-wrong"), fill, "pass"},
		{"label", login, named("emailInput"), fill, "email"},
		{"label and a spare word", login, named("login-email"), fill, "email"},
		{"label of two words", `<label>First name <input @f></label><label>Last name <input></label>`, named("first-name-field"), fill, "f"},
		{"select", editor, named("language-select"), choose, "lang"},
		{"button", bare, named("login-btn"), click, "go"},
		{"relaxed role", login, strategies.Words{Role: "button", Name: "Forgot password"}, clickByText, "reset"},
		{"equivalent name", login, strategies.Words{Role: "button", Name: "Log in"}, clickByText, "submit"},
		{"a word is left over", editor, named("save-all"), click, ""},
		{"the element has more words", `<button>Delete all files</button>`, named("delete"), click, ""},
		{"several rows", users, named("delete-button"), click, ""},
		{"two fields", addresses, named("street"), fill, ""},
		{"second password", bare, named("confirm-password"), fill, ""},
		{"another name", `<label>Name <input></label>`, named("company-name"), fill, ""},
		{"opposite", `<button id="alerts">Disable alerts</button>`, named("enable-alerts"), click, ""},
		{"prose", `<p>Export</p>`, named("export"), click, ""},
		{"state", `<div class="alert">Saved</div>`, named("alert-success"), see, ""},
		{"check by text", `<p>Order saved!</p>`, strategies.Words{Text: "Orders saved"}, seeByText, ""},
		{"no words", editor, named("css-1q2w3e"), click, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			now, names := look(t, c.page)
			candidates := strategies.MatchWords(c.words, now, c.query)
			want := outcome(healed)
			if c.target == "" {
				want = refused
			}
			if best := first(candidates); !want(best.Score, names[best.Element.Ref], c.target) {
				t.Error(listing(candidates, names))
			}
		})
	}
}
