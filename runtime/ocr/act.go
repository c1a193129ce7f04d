package ocr

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/ocr/wire"
)

// Act performs the request's action, once, on a target that Find returned.
// It first makes sure that the target is still there.
func Act(r Request, t Target) error {
	if r.Action != Click && strings.ContainsFunc(r.Value, unicode.IsControl) {
		return errors.New("OCR cannot enter a line break, a tab or another control character: its key could submit the form or leave the field")
	}
	ctx, cancel := r.limit()
	defer cancel()
	a := &act{Request: r, target: t}
	if err := a.confirm(ctx); err != nil {
		return err
	}
	var err error
	_, lastRequest := r.Page.Requests()
	if a.hit, err = a.click(t, r.Action); err != nil {
		return fmt.Errorf("OCR found %q, but %w", t.Text, err)
	}
	defer a.hit.in.forget()
	switch r.Action {
	case Click:
		// Bare text may be a title, and a click on that must not pass for one on the control that has gone.
		if a.target.bare && !r.Direct && !soon(ctx, func() bool { return a.responded(ctx, lastRequest) }) {
			return fmt.Errorf("OCR found %q, but the page did not respond to a click, so it is taken for plain text", t.Text)
		}
	case Type:
		err = a.fill(ctx)
	case Select:
		err = a.pick(ctx)
	}
	if err != nil {
		return fmt.Errorf("OCR found the field of %q, but %w", t.Text, err)
	}
	return nil
}

// An act is an action under way.
type act struct {
	Request
	target   Target
	viewport browser.Rect
	// before is the screen just before the click.
	before screen
	hit    hit
}

// confirm checks that the target is where Find saw it. A page that has changed at all is read again.
func (a *act) confirm(ctx context.Context) error {
	page, err := surveyPage(a.Page)
	if err != nil {
		return err
	}
	a.viewport = page.viewport
	if a.before, err = capture(ctx, a.Page, a.viewport); err != nil || bytes.Equal(a.before.png, a.target.seen) {
		return err
	}
	again := newSearch(a.Request, []wire.Wanted{a.target.wanted})
	again.Scroll = false
	now, err := again.attempt(ctx)
	if err != nil {
		return err
	}
	// The gate's tolerance in its last round.
	const still = 3.5
	if dx, dy := now.Box.X-a.target.Box.X, now.Box.Y-a.target.Box.Y; max(dx, -dx, dy, -dy) > still {
		return fmt.Errorf("%w: %q does not hold still", ErrNotFound, a.target.Text)
	}
	a.target, a.before.png = now, now.seen
	return nil
}

// click clicks the middle of a target, unless something has come in front of it. The hit's frame goes on watching.
func (a *act) click(t Target, action Action) (hit, error) {
	h, err := probe(a.Page, t.Box, t.textAt(action), true)
	if err != nil {
		return h, fmt.Errorf("the page did not answer: %w", err)
	}
	if objection := a.objection(h, action); objection != nil {
		err = fmt.Errorf("now it %w", objection)
	} else if err = a.Page.Click(middle(t.Box)); err != nil {
		err = fmt.Errorf("the click failed: %w", err)
	} else if h.Kind == onShadow {
		// Browsers drop the mouse events of a disabled control, whatever it looks like.
		if o := h.outcome(); !o.Gone && !o.Clicked {
			err = errors.New("it took no click, so it is disabled")
		}
	}
	if err != nil {
		h.in.forget()
	}
	return h, err
}

// responded reports whether anything has come of the click: in the document, on the network or on the screen.
func (a *act) responded(ctx context.Context, lastRequest time.Time) bool {
	o := a.hit.outcome()
	if _, request := a.Page.Requests(); o.Gone || o.Responded || request.After(lastRequest) {
		return true
	}
	shot, err := capture(ctx, a.Page, a.viewport)
	return err == nil && !bytes.Equal(shot.png, a.before.png)
}

// press presses keys one after another.
func (a *act) press(keys ...string) error {
	for _, key := range keys {
		if err := a.Page.Press(key); err != nil {
			return fmt.Errorf("pressing %s failed: %w", key, err)
		}
	}
	return nil
}

func (a *act) typeText(text string) error {
	if err := a.Page.Type(text); err != nil {
		// The browser's error may quote the text.
		return errors.New("typing failed")
	}
	return nil
}

// fieldNow returns the screen, and the look of the target on it.
func (a *act) fieldNow(ctx context.Context) (screen, look, error) {
	shot, err := capture(ctx, a.Page, a.viewport)
	if err != nil {
		return shot, look{}, err
	}
	l, err := shot.look(a.target.Box)
	return shot, l, err
}
