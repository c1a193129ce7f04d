package engine

import "time"

// pollGap keeps a tight polling loop from searching a changing page on every turn.
const pollGap = 250 * time.Millisecond

// glance serves a call that does not wait, such as IsVisible or Count. It may be one poll of many,
// so it costs no wait unless a sure candidate is already there.
func (a *attempt) glance() route {
	if a.printFor(a.look.Page) == nil {
		r, _ := a.follow()
		return r
	}
	now := a.sample()
	gap := pollGap
	if now.loads {
		gap *= 4
	}
	var searched bool
	a.locked(func() { searched = a.site.searched == now.state || time.Since(a.site.searchedAt) < gap })
	if searched {
		return route{}
	}
	a.round = min(1, a.config.Rounds)
	a.findAgain(now.state)
	if a.sure(a.last) && a.mayChange() && (a.last.best().Element.Hidden == a.last.print.Element.Hidden || !a.kind.visible) {
		if settled, _ := a.settle(a.config.SettleLimit); settled.state != now.state {
			now = settled
			a.findAgain(now.state)
		}
		if r, ok := a.decide(); ok {
			return r
		}
	}
	a.locked(func() { a.site.searched, a.site.searchedAt = now.state, time.Now() })
	return route{}
}
