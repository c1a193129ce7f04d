package engine_test

import (
	"testing"

	"github.com/mxschmitt/playwright-go"
)

func TestAbsenceFollowsAndNeverSearches(t *testing.T) {
	rename, stuck := []string{`id="notice"`, `id="bulletin"`}, []string{`this.parentNode.hidden = true`, ``}
	dismiss := func(gone func(user)) func(user) {
		return func(u user) {
			must(u.at("#notice").WaitFor())
			must(u.at("#seen").Click())
			gone(u)
		}
	}
	hidden := func(u user) { must(u.expect("#notice").ToBeHidden()) }
	const removing = `<script>addEventListener('click', e => e.target.closest('tr').remove())</script>`
	evict := func(u user) {
		must(u.at("#boat-2 .evict").Click())
		must(u.expect("#boat-2").ToHaveCount(0))
	}
	tell(t, []story{
		{name: "hidden", page: notice, edits: rename, test: dismiss(hidden), hits: "seen", events: "healed followed"},
		{name: "never hidden", page: notice, edits: append(stuck, rename...), test: dismiss(hidden), fails: true, hits: "seen", events: "healed followed"},
		{name: "never invisible", page: notice, edits: append(stuck, rename...), fails: true, hits: "seen", events: "healed followed",
			test: dismiss(func(u user) { want(get(u.at("#notice").IsVisible()), false) })},
		{name: "a child is never hidden", page: notice, edits: append(stuck, rename...), fails: true, hits: "seen", events: "healed followed",
			test: dismiss(func(u user) {
				must(u.at("#notice p").WaitFor(playwright.LocatorWaitForOptions{State: playwright.WaitForSelectorStateHidden}))
			})},
		{name: "a renamed parent goes", page: fleet + removing, edits: []string{`"boat-`, `"vessel-`}, test: evict, hits: "evict-Skua", events: "healed followed"},
		{name: "a renamed parent stays", page: fleet + removing, edits: []string{`"boat-`, `"vessel-`, removing, ""}, test: evict,
			fails: true, hits: "evict-Skua", events: "healed followed"},
		{name: "a deleted row's twin stays", page: fleet + removing, test: evict, hits: "evict-Skua"},
		{name: "stale", page: notice, edits: rename, hits: "seen", events: "stale", test: func(u user) {
			must(u.at("#seen").Click())
			hidden(u)
		}},
		{name: "a branch that was not taken", page: booking, edits: []string{`</form>`, `</form><button id="cookie-consent">Agree</button>`},
			test: func(u user) { want(get(u.at("#cookies").IsVisible()), false) }},
		{name: "a loop over a list that is gone", page: tides, edits: []string{`<li class="note">Fog</li>`, ""}, events: "stale",
			test: func(u user) { get(u.at(".note").All()) }},
	})
}
