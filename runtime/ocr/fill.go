package ocr

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// fill replaces the content of the field that has just been clicked.
func (a *act) fill(ctx context.Context) error {
	drawn := a.hit.Kind == onCanvas
	// An application may move the focus in its next frame.
	if !soon(ctx, func() bool { o := a.hit.outcome(); return o.Caret || (o.Focused && drawn) }) {
		return errors.New("a click gave it no keyboard focus, so nothing was typed")
	}
	if drawn {
		return a.fillDrawn(ctx)
	}
	if err := a.press("ControlOrMeta+a", "Delete"); err != nil {
		return err
	}
	return a.typeText(a.Value)
}

// fillDrawn fills a field on a canvas, where only its look tells whether it takes the keys.
func (a *act) fillDrawn(ctx context.Context) error {
	if !a.target.empty {
		if err := a.erase(ctx); err != nil {
			return err
		}
	}
	_, blank, err := a.fieldNow(ctx)
	if err == nil {
		err = a.typeText(a.Value)
	}
	if err != nil || strings.TrimSpace(a.Value) == "" {
		return err
	}
	if !soon(ctx, func() bool { _, now, err := a.fieldNow(ctx); return err == nil && now != blank }) {
		return errors.New("it does not show what was typed")
	}
	return nil
}

// erase empties a drawn field. A canvas may take the shortcut for "select all" as a letter, and leave End to scroll
// the page. So letters are deleted until the field looks as it has before, which allows for a blinking caret.
func (a *act) erase(ctx context.Context) error {
	var seen []look
	for {
		if err := a.press(slices.Repeat([]string{"Backspace", "Delete"}, 12)...); err != nil {
			return err
		}
		_, now, err := a.fieldNow(ctx)
		if errors.Is(err, errTimeout) {
			return errors.New("time ran out before it was empty")
		}
		if err != nil || slices.Contains(seen, now) {
			return err
		}
		seen = append(seen, now)
	}
}
