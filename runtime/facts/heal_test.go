package facts_test

import (
	"strings"
	"testing"
)

func TestRenamedElementsAreHealed(t *testing.T) {
	expect(t, healed, []change{
		{"id", edit(editor, `id="save"`, `id="article-submit"`), click, "save"},
		{"id of a plain button", edit(editor, `id="draft"`, `id="later"`, `id="cancel"`, `id="abort"`), click, "draft cancel"},
		{"test id", edit(editor, `save-article`, `editor.primary`), click, "save"},
		{"hashed class", edit(editor, `x7Kq2`, `Zp09a`), click, "save"},
		{"all names at once", edit(editor, saveButton, `<button @save class="css-1q2w3e">Save</button>`), click, "save"},
		{"id and name", edit(editor, `"lang">Language`, `"locale">Language`, `id="lang" name="lang"`, `id="locale" name="locale"`), choose, "lang"},
		{"id of a field", edit(login, `"user"`, `"account-email"`), fill, "email"},
		{"name of a field", edit(login, `name="email"`, `name="login"`), fill, "email"},
		{"checkbox", edit(login, `id="keep" name="keep"`, `id="remember" name="remember"`), tick, "keep"},
		{"radio", edit(delivery, `id="exp"`, `id="fast"`, `speed`, `method`), tick, "express standard"},
		{"id of another sense", edit(cart, `id="checkout"`, `id="pay"`), click, "checkout"},
		{"table", edit(users, `id="users"`, `id="members"`), see, "table"},
		{"table's buttons", edit(users, `id="users"`, `id="members"`), click, "edit-ada edit-linus"},
		{"row ids", edit(users, `id="user-`, `id="member-`), click, "edit-linus edit-ada ada grace"},
		{"list", edit(cart, `id="cart"`, `id="basket"`), see, "list"},
		{"list items", edit(cart, `class="item"`, `class="cart-line"`), see, "kettle teapot mug"},
		{"dialog", edit(dialog, `id="rename"`, `id="rename-dialog"`), see, "dialog"},
		{"message", edit(`<h1>Upload</h1><div id="slot"><p @note id="done" class="note">Upload complete</p></div>`, `id="done"`, `id="finished"`), see, "note"},
		{"toast", edit(`<h1>Profil</h1><div @note class="toast" role="status">Änderungen gespeichert</div>`, `"toast"`, `"snackbar"`), see, "note"},
		{"badge", edit(`<h1>Inbox</h1><a href="/mail">Mail <span @n class="badge">3</span></a>`, `badge`, `pill`), see, "n"},
		{"frame", edit(`<iframe @frame id="embed" title="Editor" src="about:blank"></iframe>`, `id="embed"`, `id="editor-frame"`), enter, "frame"},
		{"bare frame", edit(`<h1>Pay</h1><iframe @frame id="card"></iframe>`, `id="card"`, `id="psp"`), enter, "frame"},
		{"one of two frames", edit(`<iframe @a id="a" title="Map"></iframe><iframe @b id="b" title="Chat"></iframe>`, `id="`, `id="x`), enter, "a b"},
		{"shadow root", edit(`<x-editor><template shadowrootmode="open">`+editor+`</template></x-editor>`, `id="cancel"`, `id="abort"`), click, "cancel"},
		{"not the closer spelling", edit(`<h1>Filters</h1><label>From <input @from id="date:from" name="from"></label><label>Posted from <input id="date_from" name="posted"></label>`, `date:from`, `start`), fill, "from"},
		{"another address", app{"/orders/a81f0c77e2d94b51 " + cart, "/orders/QH3XK2M5ZR7TWB4YV6NCDJ2LPA?s=1 " + strings.Replace(cart, `id="checkout"`, `id="pay"`, 1)}, click, "checkout"},
		{"icon buttons", edit(toolbar, `id="t`, `id="tool-`), click, "pencil trash share"},
		{"icon set", edit(toolbar, `id="t`, `id="tool-`, `fa fa-`, `bi bi-`), click, "pencil trash share"},
		{"same label twice", edit(addresses, `id="a-`, `id="first-`, `id="b-`, `id="second-`), fill, "street1 city1 street2 city2"},
		{"unlabelled fields", edit(`<h1>Contact</h1><table><tr><td>Phone</td><td><input @phone name="f1"></td></tr><tr><td>Fax</td><td><input @fax name="f2"></td></tr></table>`, `"f1"`, `"tel"`, `"f2"`, `"telefax"`), fill, "phone fax"},
		{"bare field", edit(`<h1>Notes</h1><textarea @text id="body"></textarea><button>Post</button>`, `body`, `content`), fill, "text"},
		{"editor", edit(`<h1>Notes</h1><div @text class="ql-editor" contenteditable style="height:80px"></div>`, `ql-editor`, `ProseMirror`), fill, "text"},
		{"file", edit(`<h1>Import</h1><input @file type="file" id="csv" hidden><button>Start</button>`, `csv`, `source`), upload, "file"},
		{"picture", edit(`<h1>Me</h1><img @me class="avatar" alt="Portrait" width="40" height="40">`, `avatar`, `photo`), see, "me"},
		{"canvas", edit(`<h1>Sales</h1><canvas @chart id="chart"></canvas>`, `"chart"`, `"graph"`), see, "chart"},
		{"empty container", edit(`<h1>Search</h1><input aria-label="Query"><div @out id="results" style="height:40px"></div>`, `results`, `hits`), see, "out"},
		{"clickable box", edit(`<h1>Menu</h1><div @open class="burger" onclick="">More options</div>`, `burger`, `toggle`), click, "open"},
		{"tabs", edit(`<div role="tablist">`+each(`<button @§ role="tab" id="tab-§">$</button>`, "General Security Billing")+`</div>`, `id="tab-`, `id="pane-`), click, "general security billing"},
		{"pages", edit(`<h1>Posts</h1><ul class="pager">`+each(`<li><a @p§ class="page" href="?p=§">$</a></li>`, "1 2 3 4")+`</ul>`, `"page"`, `"pg"`), click, "p2 p4"},
		{"Japanese", edit(`<h1>設定</h1><button @save id="a">保存する</button><button @stop id="b">キャンセル</button>`, `id="`, `id="x-`), click, "save stop"},
		{"Arabic", edit(`<h1>الحساب</h1><div dir="rtl"><button @save id="a">حفظ</button><button @stop id="b">إلغاء</button></div>`, `id="`, `id="x-`), click, "save stop"},
		{"link", edit(`<h1>Billing</h1><a @end class="next" id="b" href="#done">Finish</a>`, `class="next"`, `class="finish"`), click, "end"},
		{"only a class", edit(`<h1>Step</h1><button @go class="js-next">Proceed</button>`, `js-next`, `js-submit`), click, "go"},
		{"colour", edit(`<h1>Step</h1><button @go class="btn btn-success">Proceed</button>`, `btn-success`, `btn-brand`), click, "go"},
	})
}

func TestValuesAreHealedWithoutTheirText(t *testing.T) {
	expect(t, healed, []change{
		{"total", edit(cart, `id="total"`, `id="grand-total"`), read, "total"},
		{"shipping", edit(cart, `id="shipping"`, `id="delivery"`), read, "shipping"},
		{"all amounts", edit(cart, `id="subtotal"`, `id="a"`, `id="shipping"`, `id="b"`, `id="total"`, `id="c"`), read, "subtotal shipping total"},
		{"not where the old value is", edit(cart, `id="total">€42.00`, `id="grand-total">€49.00`), read, "total"},
		{"tiles", edit(stats, ` id="`, ` id="kpi-`), read, "visitors orders refunds"},
		{"tile with another value", edit(stats, `id="orders" class="v">7`, `id="sales" class="v">8`), read, "orders"},
		{"definitions", edit(profile, `class="`, `class="profile__`), read, "name plan town"},
		{"definitions renamed outright", edit(profile, `class="plan"`, `class="tier"`), read, "plan"},
		{"heading", edit(cart, `id="title"`, `id="page-heading"`), read, "heading"},
		{"cell", edit(users, `class="role"`, `class="access"`), read, "role-grace"},
		{"items", edit(cart, `class="item"`, `class="cart-line"`), read, "kettle teapot mug"},
		{"status", edit(`<h1>Order</h1><button>Send</button><p @s id="msg" role="status">Sent</p>`, `msg`, `feedback`), read, "s"},
		{"plain message", edit(`<h1>Order</h1><button>Send</button><div @s class="flash">Thank you</div>`, `flash`, `notice`), read, "s"},
		{"named after another action", edit(`<h1>Files</h1><div @s id="upload-toast" class="active success">Stored</div>`, `upload-toast`, `send-notice`), read, "s"},
		{"counter", edit(`<h1>Clicks</h1><button>-</button><span @n id="count">0</span><button>+</button>`, `count`, `value`), read, "n"},
		{"field", edit(login, `"user"`, `"mail"`), read, "email"},
		{"button", edit(editor, `id="draft"`, `id="later"`), read, "draft"},
	})
}

func TestMovedElementsAreHealed(t *testing.T) {
	restyled := app{login, `<div class="mx-auto max-w-sm" style="margin:60px 400px"><h2>Welcome back</h2><form>
<div class="mt-2"><label for=":r1:">Email address</label><input @email id=":r1:" name="email" type="email" class="block w-full"></div>
<div class="mt-2"><a @reset href="#reset">Forgot password?</a><label for=":r2:">Password</label><input @password id=":r2:" name="password" type="password" class="block w-full"></div>
<div class="mt-2"><input @keep id=":r3:" type="checkbox"><label for=":r3:">Keep me signed in</label></div>
<button @submit type="submit" class="rounded-md px-3"><span>Sign in</span></button>
<button type="button" class="rounded-md px-3">Sign in with SSO</button></form></div>`}
	material := app{editor, `<div style="margin:90px 500px"><div class="MuiTypography-root">Edit article</div><div class="MuiBox-root css-1x2y3z">
<div class="MuiFormControl-root"><label id="l1">Language</label><div><select @lang aria-labelledby="l1"><option>English</option></select></div></div>
<div class="MuiFormControl-root"><label for="mui-2">Title *</label><div><input @title id="mui-2"></div></div></div>
<div><button @cancel class="MuiButton-root">CANCEL</button><button @draft class="MuiButton-root">SAVE AS DRAFT</button><button @save class="MuiButton-root">SAVE</button></div></div>`}
	expect(t, healed, []change{
		{"wrapped", edit(editor, `<form>`, `<p>Drafts save on their own.</p><section><form>`, `</form>`, `</form></section>`), click, "draft save cancel"},
		{"link became button", edit(login, `<a @reset href="#reset"`, `<button @reset type="button"`, `password?</a>`, `password?</button>`), click, "reset"},
		{"button became link", edit(cart, `<button @checkout id="checkout">Check out</button>`, `<a @checkout href="/pay" class="cta">Check out</a>`), click, "checkout"},
		{"input became button", edit(`<h1>Mail</h1><form><input name="to"><input @send type="submit" id="s" value="Send"></form>`, `<input @send type="submit" id="s" value="Send">`, `<button @send>Send</button>`), click, "send"},
		{"input became textarea", edit(editor, `<input @title id="title" name="title">`, `<textarea @title id="title"></textarea>`), fill, "title"},
		{"text became icon", edit(editor, `id="cancel" class="btn">Cancel`, `aria-label="Cancel"><svg width="16" height="16"></svg>`), click, "cancel"},
		{"placeholder became label", app{`<h1>Find</h1><input @q id="q" placeholder="Postcode">`, `<h1>Find</h1><div><label>Postcode <input @q></label></div>`}, fill, "q"},
		{"restyled fields", restyled, fill, "email password"},
		{"restyled box", restyled, tick, "keep"},
		{"restyled buttons", restyled, click, "submit reset"},
		{"other library's field", material, fill, "title"},
		{"other library's select", material, choose, "lang"},
		{"other library's buttons", material, click, "save draft cancel"},
		{"rows swapped and renamed", app{users, edit(edit(users, ada+grace, grace+ada).after, `btn-del`, `danger`).after}, click, "delete-grace delete-ada"},
		{"column added", edit(users, `<td>Grace</td>`, `<td>2</td><td>Grace</td>`, `<td>Ada</td>`, `<td>1</td><td>Ada</td>`, `<td>Linus</td>`, `<td>3</td><td>Linus</td>`, `btn-del`, `x`), click, "delete-grace"},
		{"column removed", edit(`<table><tr><th @name class="first">Name</th><th>Size</th><th>Date</th></tr></table>`, `<th>Size</th>`, ``, `first`, `lead`), click, "name"},
		{"table became cards", app{lists["table"]("Tea Rice Salt"), lists["cards"]("Tea Rice Salt")}, click, "rice"},
		{"sections swapped", app{addresses, strings.ReplaceAll(edit(addresses, billing+shipping, shipping+billing).after, ` id="`, ` id="x`)}, fill, "street1 city2"},
		{"second match", edit(login, `</form>`, `</form><aside><h2>Newsletter</h2><button class="btn btn-primary">Subscribe</button></aside>`), click, "submit"},
		{"second match before", edit(login, `<form`, `<div><p>New here?</p><button class="btn btn-primary">Take the tour</button></div><form`), click, "submit"},
		{"second field", edit(login, `</form>`, `</form><aside><h2>Newsletter</h2><label>Email <input type="email" name="email"></label></aside>`), fill, "email"},
		{"copy in a new section", edit(cart, `id="checkout">Check out</button>`, `id="pay">Check out</button><h2>Saved for later</h2><p>Nothing</p><button>Check out</button>`), click, "checkout"},
		{"new heading over the same form", edit(login, `Welcome back`, `Access the console`, `id="go"`, `id="enter"`), click, "submit"},
		{"heading put above", edit(login, `<label for="user">`, `<h2>Your details</h2><label for="user">`, `id="go"`, `id="enter"`), click, "submit"},
		{"hidden twin", edit(cart, `<button @checkout id="checkout">`, `<button hidden>Check out</button><button @checkout id="pay">`), click, "checkout"},
		{"into a toolbar", app{editor, `<div role="toolbar"><button @save class="primary">Save</button></div>` + edit(editor, saveButton, ``).after}, click, "save"},
		{"menu over other content", app{cart, editor}, click, "nav"},
	})
}

func TestRewordedTargetsNeedAVoucher(t *testing.T) {
	expect(t, healed, []change{
		{"kept id", edit(login, `>Sign in<`, `>Log in<`), clickByText, "submit"},
		{"kept id and other words", edit(cart, `>Check out<`, `>Go to payment<`), clickByText, "checkout"},
		{"kept test id", edit(`<h1>Post</h1><button @go data-testid="publish">Publish</button><button>Preview</button>`, `>Publish<`, `>Go live<`), clickByText, "go"},
		{"kept address", edit(`<h1>Help</h1><a @docs href="/docs">Documentation</a> <a href="/blog">Blog</a>`, `Documentation`, `Guides`), clickByText, "docs"},
		{"kept name", edit(`<h1>You</h1><label>Surname <input @n name="ln"></label><label>Town <input name="t"></label>`, `Surname`, `Nachname`), fillByText, "n"},
		{"label and placeholder", edit(login, `>Password<`, `>Passphrase<`, `you@example.com`, `name@company.com`), fillByText, "email password"},
		{"example in a placeholder", edit(`<h1>Call</h1><input @tel id="tel" placeholder="e.g. 555 0100">`, `e.g. 555 0100`, `+1 202 555 0199`), fillByText, "tel"},
		{"shorter", edit(editor, `>Save as draft<`, `>Save draft<`), clickByText, "draft"},
		{"longer", edit(editor, `>Save<`, `>Save article<`), clickByText, "save"},
		{"title case", edit(`<h1>Team</h1><button @add id="add">Add Member</button>`, `Add Member`, `Add Teammate`), clickByText, "add"},
		{"German nouns", edit(`<h1>Korb</h1><button @go id="go">Zur Kasse</button>`, `Zur Kasse`, `Zur Bezahlung`), clickByText, "go"},
		{"equivalent", edit(`<h1>Hello</h1><button @in>Sign in</button><button>Help</button>`, `Sign in`, `Log in`), clickByText, "in"},
		{"equivalent out", edit(`<h1>Hello</h1><button @out>Log out</button><button>Help</button>`, `Log out`, `Sign out`), clickByText, "out"},
		{"case and dots", edit(`<h1>Hello</h1><button @x>Export data</button><button>Help</button>`, `Export data`, `Export Data…`), clickByText, "x"},
	})
	expect(t, reviewed, []change{
		{"more words", edit(`<h1>Post</h1><button @go class="btn">Publish</button><button class="btn">Preview</button>`, `>Publish<`, `>Publish article<`), clickByText, "go"},
		{"other words", edit(`<h1>Post</h1><button @go class="btn main">Publish</button><button class="btn">Preview</button>`, `>Publish<`, `>Go live<`), clickByText, "go"},
		{"id and words", edit(cart, `id="checkout">Check out`, `id="pay">Go to payment`), click, "checkout"},
		{"label", edit(`<h1>You</h1><label>Town <input @n></label><label>Age <input></label>`, `Town`, `Place of residence`), fillByText, "n"},
	})
}

func TestRecordsAreFollowed(t *testing.T) {
	for name, page := range lists {
		renamed := func(names string) app {
			return app{page("Tea Rice Salt"), strings.ReplaceAll(page(names), `class="act"`, `class="buy"`)}
		}
		expect(t, healed, []change{
			{name + " renamed", renamed("Tea Rice Salt"), click, "tea rice salt"},
			{name + " reordered", renamed("Salt Tea Rice"), click, "tea rice salt"},
			{name + " longer", renamed("Oil Flour Tea Rice Milk Salt"), click, "tea rice salt"},
			{name + " shorter", renamed("Rice"), click, "rice"},
		})
	}
}
