package engine

import (
	"fmt"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/probe"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/runtime/reveal"
)

const (
	// scrollGap gives a page two frames to render what has come into view.
	scrollGap = 35 * time.Millisecond
	// maxScrolls ends the walk down an endless feed.
	maxScrolls = 400
	// maxLayers is how many overlays one call may dismiss, and dismissTime how long one may take to go.
	maxLayers   = 3
	dismissTime = 600 * time.Millisecond
)

// outOfPatience is true once the element has had its time to be merely slow.
func (a *attempt) outOfPatience() bool { return time.Since(a.started) >= a.share(0.25, patience) }

func (a *attempt) revealDue() bool { return !a.revealTried && a.outOfPatience() || a.scrollDue() }

// scrollDue holds scrolling back unless the element was far down, because it can load more and so change a green test.
func (a *attempt) scrollDue() bool {
	print := a.printFor(a.look.Page)
	return !a.scrolled && print != nil && a.outOfPatience() && (print.Distant || a.left() < a.share(0.3, 3*time.Second))
}

// did notes a reveal that changed the page.
func (a *attempt) did(name, what string, began time.Time) {
	a.revealed = what
	a.step("reveal: "+name, what, began, nil)
}

// revealMissing tries to bring an element into the document.
func (a *attempt) revealMissing(now sample) {
	first := !a.revealTried
	if a.revealTried = true; first {
		a.bringToFront(now)
	}
	if a.scrollDue() {
		a.scrollThrough(true)
	}
	if first && !a.originalIsBack() {
		a.runOwnReveals()
	}
}

func (a *attempt) bringToFront(now sample) {
	if began := time.Now(); now.Background && a.config.reveals("front") && a.Page.tab.BringToFront() == nil {
		a.did("front", "brought the tab to the front", began)
	}
}

// scrollThrough scrolls a screen at a time until the element shows, and back if it never does.
func (a *attempt) scrollThrough(recorded bool) {
	// A check of the viewport would pass by the scrolling itself.
	if a.scrolled = true; !a.config.reveals("lazy") || a.Method == "ToBeInViewport" || a.failure != noMatch || a.sure(a.last) {
		return
	}
	began := time.Now()
	frames, _ := respell.SplitFrames(a.Chain)
	document := a.probe.Document(frames)
	state, found, moves := a.sample().state, false, 0
	for atEnd := true; !found && moves < maxScrolls; {
		moved := document.ScrollStep()
		if !moved && atEnd {
			break
		}
		atEnd, moves = !moved, moves+1
		going := a.pause(scrollGap)
		now := a.sample()
		if going && (atEnd || now.loads) {
			now, going = a.settle(a.config.SettleLimit)
		}
		if found = (now.state != state || !going) && a.originalIsBack(); !going {
			break
		}
		if !found && now.state != state && recorded && a.config.takes("find-again") {
			f, _ := a.find()
			found = a.sure(f)
		}
		state = now.state
	}
	document.EndScroll(found)
	if found {
		a.did("scroll", "scrolled until it was rendered", began)
	} else if moves > 0 {
		a.step("reveal: scroll", "scrolled through the page and back", began, nil)
	}
}

func (a *attempt) runOwnReveals() {
	for _, own := range a.config.Reveals {
		if !a.config.takes("reveal") {
			return
		}
		began := time.Now()
		if changed, err := own.Run(a.Call); err != nil {
			a.step("reveal: "+own.Name, "", began, err)
		} else if changed {
			a.did(own.Name, "ran the step "+own.Name, began)
		}
	}
}

// revealWhilePending clears the way for a call that is stuck on an element which is there. Playwright keeps
// retrying the one call meanwhile. The result ends the effort, and waits for it.
func (a *attempt) revealWhilePending(r route) (stop func()) {
	present := r.heal != nil && !r.heal.followed || a.works()
	// A call with a timeout of its own that never worked may be meant to fail.
	doubtful := a.site.provesAbsence() || a.setsOwnTimeout() && len(a.site.pastSightings()) == 0
	if !present || !a.kind.waits || !a.kind.visible || a.kind.absence || doubtful || !a.mayChange() || !a.config.takes("reveal") {
		return func() {}
	}
	chain := a.Chain
	if r.chain != nil {
		chain = r.chain
	}
	// The end of the call takes the place of the original's arrival.
	ended, stopped := &arrival{over: make(chan struct{})}, make(chan struct{})
	a.arrival, a.closing = ended, time.Time{}
	timer := time.AfterFunc(a.share(0.25, patience), func() {
		defer close(stopped)
		a.contain(func() { a.unblock(chain) })
	})
	return func() {
		close(ended.over)
		if !timer.Stop() {
			<-stopped
		}
	}
}

func (a *attempt) unblock(chain locator.Chain) {
	a.bringToFront(a.sample())
	state, err := a.probe.State(chain)
	began := time.Now()
	if err == nil && state.Count > 0 && !state.Visible && a.config.reveals("scroll") && a.Method != "ToBeInViewport" && a.pause(0) && a.probe.ScrollTo(chain) {
		a.failure = hidden
		a.did("scroll", "scrolled it into view", began)
	}
	if a.kind.pointer {
		a.clearCover(chain)
	}
	if a.revealed == "" && !a.revealTried && a.pause(0) {
		a.runOwnReveals()
	}
	for layers := 1; a.kind.pointer && layers < maxLayers && a.pause(5*tick); {
		if a.clearCover(chain) {
			layers++
		}
	}
}

// clearCover dismisses the layer over an element, if that is harmless, and reports whether it went.
func (a *attempt) clearCover(chain locator.Chain) bool {
	cover, err := a.probe.Cover(chain)
	if frames, _ := respell.SplitFrames(chain); err == nil && cover.Ref == 0 && len(frames) > 0 {
		owner, _ := respell.FrameOwner(frames)
		return a.clearCover(owner)
	}
	if err != nil || cover.Ref == 0 || cover.Ref == a.stuckLayer || !a.config.reveals("overlay") {
		return false
	}
	if a.failure == "" {
		a.failure = covered
	}
	a.Page.mu.Lock()
	lastInput := a.Page.lastInput
	a.Page.mu.Unlock()
	layer := fmt.Sprintf("the layer %.40q", a.Test.hide(cover.Summary()))
	if objection := reveal.Objection(cover, lastInput); objection != "" {
		a.obstacle = fmt.Sprintf("%s covers it, and stays because %s", layer, objection)
		return false
	}
	for i := range reveal.Ways(cover) {
		began := time.Now()
		way, ok := a.steadyWay(chain, cover, i)
		if !ok {
			return false
		}
		if way.Point == nil {
			err = a.Page.tab.Press("Escape")
		} else {
			err = a.clickIn(chain, cover, *way.Point)
		}
		if err == nil && a.coverGoes(chain, cover) {
			a.obstacle = ""
			a.did("overlay", fmt.Sprintf("dismissed %s by %s", layer, way.Name), began)
			return true
		}
		a.step("reveal: overlay", way.Name+" did not dismiss "+layer, began, err)
	}
	a.stuckLayer, a.obstacle = cover.Ref, layer+" covers it, and has no harmless way to close"
	return false
}

// steadyWay returns a way to dismiss the layer if both have stayed put, or a click could land on what lies beneath.
func (a *attempt) steadyWay(chain locator.Chain, cover probe.Cover, index int) (reveal.Way, bool) {
	if !a.pause(tick) {
		return reveal.Way{}, false
	}
	now, err := a.probe.Cover(chain)
	was, ways := reveal.Ways(cover)[index], reveal.Ways(now)
	if err != nil || now.Ref != cover.Ref || index >= len(ways) || ways[index].Name != was.Name || was.Point != nil && *ways[index].Point != *was.Point {
		return reveal.Way{}, false
	}
	return was, a.pause(0)
}

// clickIn clicks a point of the target's document, which may be a frame.
func (a *attempt) clickIn(chain locator.Chain, cover probe.Cover, point probe.Point) error {
	box, err := a.Page.tab.Box(a.Frame, chain)
	if err != nil {
		return err
	}
	return a.Page.tab.Click(point.X+box.X-cover.Target.X, point.Y+box.Y-cover.Target.Y)
}

func (a *attempt) coverGoes(chain locator.Chain, cover probe.Cover) bool {
	for end := time.Now().Add(dismissTime); time.Now().Before(end); time.Sleep(tick) {
		if now, err := a.probe.Cover(chain); err != nil || now.Ref != cover.Ref {
			return true
		}
	}
	return false
}
