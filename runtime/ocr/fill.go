package ocr

import (
	"context"
	"errors"
	"slices"
)

// fill replaces the content of the field that has just been clicked.
func (a *act) fill(ctx context.Context) error {
	drawn := a.hit.Kind == onCanvas
	// An application may move the focus in its next frame.
	for attempt := 0; ; attempt++ {
		if o := a.hit.outcome(); o.Caret || (o.Focused && drawn) {
			break
		}
		if attempt == 2 || !pause(ctx) {
			return errors.New("a click gave it no keyboard focus, so nothing was typed")
		}
	}
	var err error
	switch {
	case !drawn:
		err = a.press("ControlOrMeta+a", "Delete")
	case !a.target.empty:
		err = a.erase(ctx)
	}
	if err != nil {
		return err
	}
	return a.typeText(a.Value)
}

// erase empties a drawn field. A canvas may take the shortcut for "select all" as a letter,
// so Backspace is pressed until the field looks as it has before, which allows for a blinking caret.
func (a *act) erase(ctx context.Context) error {
	if err := a.press("End"); err != nil {
		return err
	}
	var seen []look
	for {
		if err := a.press(slices.Repeat([]string{"Backspace"}, 16)...); err != nil {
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
