package facts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/healfix/healfix/strategies"
)

func TestLookAlikesAreRefused(t *testing.T) {
	expect(t, refused, []change{
		{"removed button", edit(editor, saveButton, ``), click, "save"},
		{"removed button, the rest renamed", edit(editor, saveButton, ``, `id="draft"`, `id="save-btn"`), click, "save"},
		{"removed field", edit(editor, `<label for="title">Title</label><input @title id="title" name="title">`, `<label>Subtitle <input name="subtitle"></label>`), fill, "title"},
		{"removed section", edit(addresses, billing, ``), fill, "street1 city1"},
		{"removed section, the rest renamed", edit(addresses, billing, ``, `id="b-`, `id="`), fill, "street1 city1"},
		{"removed field with a distant twin", edit(`<h1>Contact</h1><form>Phone <input @p name="phone"><br>`+each(`$ <input name="§"><br>`, "Fax Street City Zip Region Country Notes")+
			`Phone <input name="other"></form>`, `<input @p name="phone">`, ``), fill, "p"},
		{"removed radio", edit(delivery, express, ``), tick, "express"},
		{"replaced radio", edit(delivery, `id="exp" value="e"> Express`, `id="night" value="n"> Overnight`), tick, "express"},
		{"removed icon", edit(toolbar, `<button @pencil id="t1"><i class="fa fa-pencil"></i></button>`, ``), click, "pencil"},
		{"replaced icon", edit(toolbar, `id="t3"><i class="fa fa-share">`, `id="x"><i class="fa fa-bell">`), click, "share"},
		{"removed tile", edit(stats, ordersStat, ``), read, "orders"},
		{"replaced tile", edit(stats, `Orders</span><span @orders id="orders"`, `Returns</span><span id="returns"`), read, "orders"},
		{"removed total", edit(cart, `<p>Total <strong @total id="total">€42.00</strong></p>`, ``), read, "total"},
		{"removed amount", edit(cart, `<span @shipping id="shipping">€0.00</span>`, ``), read, "shipping"},
		{"removed definition", edit(profile, `<dt>Plan</dt><dd @plan class="plan">Pro</dd>`, ``), read, "plan"},
		{"removed item", edit(cart, `<li @teapot class="item">Teapot</li>`, ``), see, "teapot"},
		{"removed message", app{`<h1>Order</h1><p @s id="msg">Sent</p><p>Call us any time.</p>`, `<h1>Order</h1><p>Call us any time.</p>`}, read, "s"},
		{"removed frame", app{`<iframe @a id="a" title="Map"></iframe><iframe id="b" title="Chat"></iframe>`, `<iframe id="b" title="Chat"></iframe>`}, enter, "a"},
		{"same words in the menu", app{`<h1>Thanks</h1><p>Done.</p><button @o id="mine">Orders</button>`, `<h1>Thanks</h1><p>Done.</p>`}, click, "o"},
		{"same words in another form", app{
			`<h2>Profile</h2><form><input name="a"><button @s id="s1">Save</button></form><h2>Password</h2><form><input name="b"><button id="s2">Save</button></form>`,
			`<h2>Profile</h2><form><input name="a"></form><h2>Password</h2><form><input name="b"><button id="s2">Save</button></form>`}, click, "s"},
		{"same words in a new dialog", app{editor, edit(editor, `<button @cancel id="cancel" class="btn">Cancel</button>`, ``).after +
			`<div role="dialog" aria-label="Subscription"><p>Your plan renews soon.</p><button class="btn">Cancel</button></div>`}, click, "cancel"},
		{"same words in a new section", app{login, edit(login, `<label for="user">Email</label><input @email id="user" name="email" type="email" placeholder="you@example.com">`, ``).after +
			`<aside><h2>Newsletter</h2><form><label>Email <input type="email" name="email"></label><button>Subscribe</button></form></aside>`}, fill, "email"},
		{"repeated password", app{`<h1>Join</h1><label>Password <input @p id="p" type="password"></label><label>Repeat password <input id="p2" type="password"></label>`,
			`<h1>Join</h1><label>Repeat password <input id="p2" type="password"></label>`}, fill, "p"},
		{"another dialog", edit(dialog, `id="rename"`, `id="move"`, `"Rename"`, `"Move"`, `New name`, `Folder`), see, "dialog"},
		{"button of another dialog", edit(dialog, `id="rename"`, `id="wipe"`, `"Rename"`, `"Empty the folder"`, `<label>New name <input @name name="name"></label>`, `<p>Sure?</p>`), click, "ok"},
		{"longer name", app{`<h1>Files</h1><button @one id="download" class="btn">Download</button><button id="download-all" class="btn">Download all</button>`,
			`<h1>Files</h1><button id="download-all" class="btn">Download all</button>`}, click, "one"},
		{"previous step", app{`<h1>Set-up</h1><div id="step"><p>Step 2</p><button @n id="next-2" class="btn">Next</button></div>`,
			`<h1>Set-up</h1><div id="step"><p>Step 1</p><button id="next-1" class="btn">Next</button></div>`}, click, "n"},
		{"previous named step", app{`<h1>Set-up</h1><div><h2>Payment</h2><button @n id="to-review" class="btn">Next</button></div>`,
			`<h1>Set-up</h1><div><h2>Address</h2><button id="to-payment" class="btn">Next</button></div>`}, click, "n"},
	})
}

func TestOtherRecordsAreRefused(t *testing.T) {
	expect(t, refused, []change{
		{"removed row", edit(users, grace, ``), click, "delete-grace grace"},
		{"removed row's cell", edit(users, grace, ``), read, "role-grace"},
		{"replaced row", edit(users, `user-2`, `user-7`, `Grace`, `Margaret`), click, "delete-grace grace"},
		{"replaced row with its id", edit(users, `Grace`, `Margaret`), click, "delete-grace"},
		{"removed button", edit(users, `<button @delete-grace class="btn-del">Delete</button>`, ``), click, "delete-grace"},
		{"another order", edit(`<h1>Order 1041</h1><button @r id="refund">Refund</button>`, `1041`, `1042`, `id="refund"`, `id="r"`), click, "r"},
		{"another person", edit(`<h1>Ann Lee</h1><p>Member</p><button @r id="ban">Ban</button>`, `Ann Lee`, `Bo Chen`, `id="ban"`, `id="b"`), click, "r"},
	})
	for name, page := range lists {
		expect(t, refused, []change{
			{name + " removed", app{page("Tea Rice Salt"), page("Tea Salt")}, click, "rice"},
			{name + " replaced", app{page("Tea Rice Salt"), page("Tea Oil Salt")}, click, "rice"},
			{name + " all replaced", app{page("Tea Rice Salt"), page("Oil Milk Flour")}, click, "tea rice salt"},
			{name + " one left", app{page("Tea Rice"), page("Tea")}, click, "rice"},
			{name + " only one replaced", app{page("Rice"), page("Oil")}, click, "rice"},
			{name + " close names", app{page("Tea Item-10 Salt"), page("Tea Item-11 Salt")}, click, "item-10"},
			{name + " long list", app{page("A1 B1 C1 D1 E1 F1 G1 H1 I1 J1 K1 L1"), page("A1 B1 C1 D1 E1 G1 H1 I1 J1 K1 L1")}, click, "f1"},
		})
	}
}

func TestChangedMeaningIsRefused(t *testing.T) {
	var changes []change
	// A kept id does not make up for these.
	for pair := range strings.SplitSeq(`Enable 2FA>Disable 2FA;Subscribe>Unsubscribe;Follow>Unfollow;Add to cart>Remove from cart;Approve>Reject;Accept all>Reject all;`+
		`Lock>Unlock;Turn on alerts>Turn off alerts;Opt in>Opt out;Save>Don't save;Save>Delete;Next>Back;Log in>Log out;Show details>Hide details;Archive>Restore;`+
		`Delete>Delete all;Pay €10>Pay €100;Delete Ann>Delete Bob;Start>Stop;Import>Export;Make public>Make private;Mark as read>Mark as unread;Upgrade>Downgrade;`+
		`Connect>Disconnect;Buy>Sell;Zoom in>Zoom out;Confirm order>Cancel order;Allow>Block;Start trial>End trial;Open ticket>Close ticket;Check in>Check out;`+
		`Aktivieren>Deaktivieren;Speichern>Löschen;Annehmen>Ablehnen;Activer>Désactiver;Activar>Desactivar;Attiva>Disattiva;Включить>Выключить;启用>禁用;有効にする>無効にする`, ";") {
		was, is, _ := strings.Cut(pair, ">")
		changes = append(changes, change{pair, edit(`<h1>Settings</h1><button @b id="main" class="btn">`+was+`</button>`, ">"+was+"<", ">"+is+"<"), clickByText, "b"})
	}
	for pair := range strings.SplitSeq(`Your payment was accepted>Your payment was not accepted;3 results>0 results;Welcome, Ann>Welcome, Bob;Saved>Could not be saved;`+
		`Order placed>Order failed;Zahlung erfolgreich>Zahlung fehlgeschlagen;In stock>Sold out;Thank you>Something went wrong`, ";") {
		was, is, _ := strings.Cut(pair, ">")
		message := `<h1>Checkout</h1><p @m id="result" role="status">` + was + `</p>`
		changes = append(changes, change{pair + " by text", edit(message, was, is), seeByText, "m"}, change{pair + " by id", edit(message, was, is, "result\"", "outcome\""), see, "m"})
	}
	alert := `<h1>Settings</h1><div @a class="alert alert-success" role="alert">Settings saved</div>`
	expect(t, refused, append(changes, []change{
		{"reworded check", edit(`<h1>Mail</h1><p @m id="m">Message sent</p>`, `Message sent`, `Your message was sent`), seeByText, "m"},
		{"success became error", edit(alert, `alert-success`, `alert-danger`, `Settings saved`, `Settings not saved`), see, "a"},
		{"only the class says so", edit(alert, `alert-success`, `alert-danger`), see, "a"},
		{"warning", edit(alert, `alert-success`, `alert-warning`), see, "a"},
		{"read of an error", edit(alert, `alert-success`, `alert-danger`, `Settings saved`, `Disk full`), read, "a"},
		{"state never reached", edit(`<ul><li @t class="todo completed">Buy milk</li></ul>`, ` completed`, ``), see, "t"},
		{"other state", edit(`<h1>Job</h1><span @s class="status status--running">Build</span>`, `running`, `stopped`), see, "s"},
		{"not expanded", edit(`<h1>FAQ</h1><button @b aria-expanded="true">Why?</button>`, `true`, `false`), see, "b"},
		{"opposite icon", edit(`<h1>Song</h1><button @b class="ctl play"><i class="icon-play"></i></button>`, `play`, `pause`), click, "b"},
	}...))
}

func TestOtherPagesAreRefused(t *testing.T) {
	const invite = `<h1>Invite a colleague</h1><form class="panel"><label for="invitee">Email</label><input @e id="invitee" name="email" type="email"><button @b class="btn btn-primary">Send</button></form>`
	expect(t, refused, []change{
		{"sign-in at the same address", app{invite, `<p>Your session expired.</p>` + login}, fill, "e"},
		{"sign-in elsewhere", app{"/invite " + invite, "/login " + login}, fill, "e"},
		{"sign-in without a password", app{invite, `<h1>Willkommen</h1><form class="panel"><label for="m">Email</label><input id="m" name="email" type="email"><button class="btn btn-primary">Link anfordern</button></form>`}, fill, "e"},
		{"same form, other purpose", edit(invite, `Invite a colleague`, `Reset your password`, `invitee`, `mail`), fill, "e"},
		{"same form elsewhere", app{"/invite " + invite, "/newsletter " + edit(invite, `Invite a colleague`, `Newsletter`, `invitee`, `mail`).after}, fill, "e"},
		{"error page", app{invite, `<h1>Something went wrong</h1><form class="panel"><p>Tell us.</p><button class="btn btn-primary">Send</button></form>`}, click, "b"},
		{"no headings", app{`<form><label>Email <input @e id="to" name="email" type="email"></label><textarea aria-label="Note"></textarea><button>Invite</button></form>`,
			`<form><label>Email <input id="u" name="email" type="email"></label><label>Password <input type="password"></label><button>Enter</button></form>`}, fill, "e"},
	})
}

func TestStandInsAreRefused(t *testing.T) {
	const report = `<h1>Report</h1><button @x id="export">Export report</button>`
	plans := func(item string) app {
		return app{`<h1>Plans</h1><section><button @b id="buy">Buy now</button></section>`, `<h1>Plans</h1>` + each(item, "Basic Team")}
	}
	expect(t, refused, []change{
		{"two equal candidates", plans(`<section><h2>$</h2><button id="buy-§">Buy now</button></section>`), click, "b"},
		{"two bare candidates", plans(`<section><button>Buy now</button></section>`), click, "b"},
		{"two equal fields", app{`<h1>Call</h1><label>Phone <input @p id="p"></label>`, `<h1>Call</h1><label>Phone <input id="home"></label><label>Phone <input id="work"></label>`}, fill, "p"},
		{"words in prose", app{report, `<h1>Report</h1><p>Export report is unavailable on your plan.</p>`}, click, "x"},
		{"words in a heading", app{report, `<h1>Report</h1><h2>Export report</h2>`}, click, "x"},
		{"words as text", app{report, `<h1>Report</h1><span class="export">Export report</span>`}, click, "x"},
		{"link without an address", edit(`<h1>Report</h1><a @x class="dl" href="/r.pdf">Download</a>`, `<a @x class="dl" href="/r.pdf">Download</a>`, `<span class="dl">Download</span>`), click, "x"},
		{"field became text", edit(`<h1>Catalogue</h1><form><input @q id="q" class="search" aria-label="Search"><input type="submit" class="search" value="Search"></form>`,
			`<input @q id="q" class="search" aria-label="Search">`, `<span class="search">Search is off</span>`), click, "q"},
		{"field left its button", edit(`<h1>Catalogue</h1><form><input @q id="q" aria-label="Search"><button>Search</button></form>`, `<input @q id="q" aria-label="Search">`, ``), click, "q"},
		{"checkbox left its label", edit(login, `<input @keep id="keep" name="keep" type="checkbox">`, ``), click, "keep"},
		{"named container is left", edit(`<h1>Sales</h1><div id="slot" style="height:50px"><div @c id="chart" style="height:50px"></div></div>`, `<div @c id="chart" style="height:50px"></div>`, ``), see, "c"},
		{"bare container is left", edit(`<h1>Sales</h1><div style="height:50px"><div @c class="sum">12</div></div>`, `<div @c class="sum">12</div>`, ``), read, "c"},
		{"notice in its place", app{`<h1>Sales</h1><div @c id="chart" style="height:20px"></div>`, `<h1>Sales</h1><div class="notice">Come back tomorrow</div>`}, see, "c"},
		{"other text nearby", app{`<h1>Order</h1><p @s id="msg">Sent</p><div>Call us any time.</div>`, `<h1>Order</h1><div>Call us any time.</div>`}, read, "s"},
		{"skeleton", edit(cart, `<strong @total id="total">€42.00</strong>`, `<strong class="skeleton">…</strong>`), read, "total"},
		{"loading", app{report, `<h1>Report</h1><button>Loading…</button>`}, click, "x"},
		{"busy region", app{`<h1>Stock</h1><div><span @n id="n">4</span></div>`, `<h1>Stock</h1><div aria-busy="true"><span>0</span></div>`}, read, "n"},
	})
}

func TestKnownElementsAreRefused(t *testing.T) {
	const step = `<h1>Set-up</h1><button @b id="%s" class="btn">Next</button>`
	wanted := record(t, fmt.Sprintf(step, "finish"))["b"]
	known := record(t, fmt.Sprintf(step, "begin"))["b"]
	now, _ := look(t, fmt.Sprintf(step, "begin"))
	if best := first(strategies.Match(wanted, now, click)); best.Score < 90 {
		t.Fatalf("score = %d for an element that is not known otherwise, want 90 or more", best.Score)
	}
	query := click
	query.Others = []strategies.Element{known.Element}
	if best := first(strategies.Match(wanted, now, query)); best.Score >= 70 {
		t.Errorf("score = %d for an element that the test knows as another", best.Score)
	}
}
