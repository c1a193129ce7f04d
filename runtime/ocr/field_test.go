package ocr_test

import (
	"testing"

	"github.com/healfix/healfix/runtime/ocr"
)

func TestType(t *testing.T) {
	const (
		drawn   = `{text: 'Street', x: 10, y: 10}, {name: 'street', x: 100, y: 10}, {text: 'City', x: 10, y: 60}, {name: 'city', x: 100, y: 60`
		stacked = `<style>label,input{display:block;margin:4px 0}</style><label>Street<input name=street></label><label>City<input name=city></label><label>Zip<input name=zip></label>`
		inline  = `<label>Street <input name=street></label> <label>City <input name=city></label> <label>Zip <input name=zip></label>`
	)
	scenarios := []scenario{
		{name: "canvas, label to the left", body: canvas(drawn + `}`)},
		{name: "canvas, label above", body: canvas(`{text: 'Street', x: 10, y: 0}, {name: 'street', x: 10, y: 32}, {text: 'City', x: 10, y: 72}, {name: 'city', x: 10, y: 104}`)},
		{name: "canvas, old value", body: canvas(drawn + `, value: 'Rio de Janeiro, Brazil'}`)},
		{name: "canvas, placeholder", body: canvas(`{name: 'street', placeholder: 'Street', x: 10, y: 10}, {name: 'city', placeholder: 'City', x: 10, y: 60}`)},
		{name: "canvas that listens on the window", body: `<script>{const el = canvas([` + drawn + `, value: 'Lima'}]); el.removeAttribute('tabindex'); onkeydown = el.onkeydown}</script>`},
		{name: "canvas, scale 2", scale: 2, body: canvas(drawn + `}`)},
		{name: "label above", body: closedRoot(stacked)},
		{name: "fields in a row", body: closedRoot(inline)},
		{name: "rows of a table", body: closedRoot(`<table><tr><td>Street<td><input name=street><tr><td>City<td><input name=city><tr><td>Zip<td><input name=zip></table>`)},
		{name: "two columns", body: closedRoot(`<div style="display:grid;grid-template-columns:200px 200px;gap:4px 20px">
			<span>City</span><span>Zip</span><input name=city><input name=zip></div>`)},
		{name: "required, with an old value", body: closedRoot(`<label>City: * <input name=city value=Lima></label> <button>Save</button>`)},
		{name: "placeholder", body: closedRoot(`<input name=street placeholder=Street> <input name=city placeholder=City>`)},
		{name: "label and placeholder alike", body: closedRoot(`<label>City <input name=city placeholder=City></label>`)},
		{name: "text area", body: closedRoot(`<label>City<br><textarea name=city rows=4></textarea></label>`)},
		{name: "label that touches its field", body: closedRoot(`<div>Company</div><input name=company><div>City</div><input name=city style="border:2px solid">`)},
		{name: "under a heading and a hint", body: closedRoot(`<h3>Address</h3><table><tr><td>Street<td><input name=street><br><small>As on your bill</small>
			<tr><td style="padding-top:12px">City<td style="padding-top:12px"><input name=city></table>`)},
		{name: "underlined field", body: closedRoot(`<label>City <input name=city style="border:0;border-bottom:1px solid #555"></label>`)},
		{name: "dark", body: `<body style="background:#111;color:#eee;color-scheme:dark">` + closedRoot(inline)},
		{name: "ordinary label of a hidden field", body: `City <script>closedRoot('<input name=city>', 'x-input')</script>`},
		{name: "ordinary field as an explicit target", body: inline, change: direct},
	}
	for i := range scenarios {
		scenarios[i].text, scenarios[i].value, scenarios[i].want = "City", "Oslo 7", "city=Oslo 7"
	}
	run(t, ocr.Type, append(scenarios,
		scenario{name: "letters that no key has", body: closedRoot(inline), text: "City", value: "Łódź", want: "city=Łódź"},
		scenario{name: "nothing", body: closedRoot(`City <input name=city value=Lima>`), text: "City", want: "city="},
		scenario{name: "email", body: closedRoot(`Email <input name=email type=email value=a@example.com>`), text: "Email", value: "b@example.com", want: "email=b@example.com"},
		scenario{name: "password", body: closedRoot(`Password <input name=new type=password value=old><p>Repeat password <input name=again type=password>`),
			text: "Password", value: "hunter2", want: "new=hunter2"},
	))
}

func TestRefuseToType(t *testing.T) {
	scenarios := []scenario{
		{name: "ordinary field", body: `<label>City <input name=city></label>` + canvas(buttons("Back")), refusal: noMatch},
		{name: "two labels", body: closedRoot(`<p>City <input name=from><p>City <input name=to>`), refusal: ambiguous},
		{name: "longer label", body: closedRoot(`City of birth <input name=birth>`), refusal: noMatch},
		{name: "field gone from its row", body: closedRoot(`<table><tr><td>City<td><tr><td>Zip<td><input name=zip></table>`), refusal: noMatch},
		{name: "field gone from its line", body: closedRoot(`<span style="margin-right:40px">City</span> Zip <input name=zip>`), refusal: noMatch},
		{name: "field gone from its column", body: closedRoot(`<div>City</div><div>Zip</div><input name=zip>`), refusal: noMatch},
		{name: "next field has its own label above", body: closedRoot(`<div style="display:grid;grid-template-columns:100px 200px;gap:4px">
			<span></span><span>Zip</span><span>City</span><input name=zip></div>`), refusal: noMatch},
		{name: "value of another field", body: closedRoot(`Sort by <input name=sort value=City>`), refusal: noMatch},
		{name: "button beside the label", body: closedRoot(`City <button style="width:120px">Delete</button>`), refusal: noMatch},
		{name: "button of that name", body: canvas(buttons("City")), refusal: noMatch},
		{name: "picture of a field", body: `<script>image([{text: 'City', x: 10, y: 10}, {name: 'city', x: 100, y: 10}])</script>`, refusal: noMatch},
		{name: "drawn field that takes no keys", body: `<script>canvas([{text: 'City', x: 10, y: 10}, {name: 'city', x: 100, y: 10}]).onkeydown = null</script>`, refusal: "does not show"},
		{name: "canvas that leaves the focus in another field", body: `<input name=search autofocus><script>
			canvas([{text: 'City', x: 10, y: 10}, {name: 'city', x: 100, y: 10}]).onmousedown = e => e.preventDefault()</script>`, refusal: "nothing was typed"},
		{name: "read-only", body: closedRoot(`City <input name=city readonly>`), refusal: "nothing was typed"},
		{name: "disabled, with the caret elsewhere", body: closedRoot(`<p>Zip <input name=zip autofocus><p>City <input name=city disabled style="border:1px solid">`), refusal: "disabled"},
		{name: "line break", body: closedRoot(`City <input name=city>`), refusal: "line break", change: func(r *ocr.Request) { r.Value += "\n" }},
	}
	for i := range scenarios {
		scenarios[i].text, scenarios[i].value = "City", "Oslo 7"
	}
	run(t, ocr.Type, scenarios)
}

func TestSelect(t *testing.T) {
	const (
		drawn  = `{text: 'Plan', x: 10, y: 10}, {name: 'plan', x: 100, y: 10, value: 'Free', options: ['Free', 'Team plus', 'Team', 'Business']}`
		native = `<p>Region <select name=region><option>North<option>Team</select>
			<p>Plan <select name=plan><option>Free<option>Team plus<option>Team<option>Business</select>`
		custom = `Plan <span style="display:inline-block;position:relative;width:140px;padding:6px;border:1px solid" onclick="this.lastChild.hidden ^= 1">Free<div hidden
			style="position:absolute;left:0;top:32px;width:140px;padding:6px;border:1px solid;background:#fff;line-height:26px"><div data-name=plus>Team plus</div><div data-name=team>Team</div></div></span>`
	)
	run(t, ocr.Select, []scenario{
		{name: "canvas", body: canvas(drawn), text: "Plan", value: "Team", want: "plan=Team"},
		{name: "canvas, the option's words elsewhere too", body: canvas(drawn) + `<p style="margin-left:110px">Business`, text: "Plan", value: "Business", want: "plan=Business"},
		{name: "canvas, the option that is chosen", body: canvas(drawn), text: "Plan", value: "Free", want: "plan=Free"},
		{name: "canvas, no such option", body: canvas(drawn), text: "Plan", value: "Busy", refusal: "no such option"},
		{name: "native", body: closedRoot(native), text: "Plan", value: "Business", want: "plan=Business"},
		{name: "native, after a longer option", body: closedRoot(native), text: "Plan", value: "Team", want: "plan=Team"},
		{name: "native, only a longer option", body: closedRoot(native), text: "Plan", value: "Busi", refusal: "no such option"},
		{name: "native as an explicit target", body: native, text: "Plan", value: "Business", want: "plan=Business", change: direct},
		{name: "native and narrow", body: closedRoot(`Plan<br><select name=plan><option>Free<option>Team</select>`), text: "Plan", value: "Team", want: "plan=Team"},
		{name: "native, by what it shows", body: closedRoot(`<select name=plan><option>Choose a plan<option>Team</select>`), text: "Choose a plan", value: "Team", want: "plan=Team"},
		{name: "native, under a text field", body: `<body style="font-size:18px">` + closedRoot(`<p>Nickname <input><p>Level <select name=level style="font:inherit"><option>Easy<option>Hard</select>`),
			text: "Level", value: "Hard", want: "level=Hard"},
		{name: "made of elements", body: closedRoot(custom), text: "Plan", value: "Team", want: "team"},
		{name: "text field", body: closedRoot(`Plan <input name=plan>`), text: "Plan", value: "Team", refusal: "no such option"},
		{name: "ordinary select", body: native + canvas(buttons("Back")), text: "Plan", value: "Team", refusal: noMatch},
	})
}
