package ocr

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/ocr/wire"
)

var errNoOption = errors.New("its list shows no such option")

// pick chooses an option from the dropdown that has just been clicked.
func (a *act) pick(ctx context.Context) error {
	// The list of a native select is a window of its own, and a click meant for it would hit the page behind.
	// Chromium gives it the keys too, which tells it apart.
	maybeNative := a.hit.Kind != onCanvas && a.hit.outcome().Focused
	if maybeNative {
		pause(ctx)
		if err := a.press("Shift"); err != nil {
			return err
		}
		if !a.hit.outcome().HeardKey {
			return a.pickByKeys(ctx)
		}
	}
	err := a.clickOption(ctx)
	if o := a.hit.outcome(); errors.Is(err, errNoOption) && maybeNative && o.Focused && !o.Caret {
		// Other browsers keep a native list out of screenshots.
		if open, captureErr := capture(ctx, a.Page, a.viewport); captureErr == nil && !a.listShows(ctx, open) {
			return a.pickByKeys(ctx)
		}
	}
	if errors.Is(err, errNoOption) && a.hit.outcome().Focused {
		return errors.Join(err, a.press("Escape"))
	}
	return err
}

// listArea is where a dropdown's list opens: above or below it.
func (a *act) listArea() browser.Rect {
	return browser.Rect{X: a.target.Box.X, W: a.target.Box.W, H: a.viewport.H}
}

// appeared returns the entries that have appeared in the list's area since the click, and that read as wanted.
func (a *act) appeared(ctx context.Context, shot screen, wanted wire.Wanted) ([]wire.Match, error) {
	query := a.query(shot, a.listArea())
	query.Before, query.List, query.Wanted = a.before.png, true, []wire.Wanted{wanted}
	matches, err := ask(ctx, query)
	if err != nil {
		return nil, err
	}
	return matches[0], nil
}

// listShows reports whether any text has appeared outside the dropdown itself.
func (a *act) listShows(ctx context.Context, shot screen) bool {
	entries, err := a.appeared(ctx, shot, wire.Wanted{Text: ".+", Pattern: true})
	return err != nil || slices.ContainsFunc(entries, func(m wire.Match) bool { return !holdsMiddle(a.target.Box, shot.toCSS(m.Box)) })
}

// clickOption clicks the wanted entry of a list that the page draws itself.
func (a *act) clickOption(ctx context.Context) error {
	// The list need not stay within the part of the screen that the dropdown had to be in.
	anywhere := a.Request
	anywhere.Within = nil
	for range a.Settings.OCRAttempts {
		if !pause(ctx) {
			break
		}
		shot, err := capture(ctx, a.Page, a.viewport)
		if err != nil {
			return err
		}
		entries, err := a.appeared(ctx, shot, wire.Wanted{Text: a.Value})
		if err != nil {
			return err
		}
		options, err := anywhere.sight(shot, entries, Click)
		if err != nil {
			return err
		}
		option, err := options.sole()
		if errors.Is(err, absent) {
			continue
		}
		if errors.Is(err, ErrAmbiguous) {
			return fmt.Errorf("%w in its list", err)
		}
		if err != nil {
			return fmt.Errorf("the option %w", err)
		}
		h, err := a.click(option.Target, Click)
		if err != nil {
			return fmt.Errorf("the option was not picked: %w", err)
		}
		h.in.forget()
		return nil
	}
	return errNoOption
}

// pickByKeys chooses from a native select that is open. Typing reaches the first option that starts with
// the value, which may be a longer one, so Enter is pressed only once the select reads as the value.
func (a *act) pickByKeys(ctx context.Context) error {
	_, original, err := a.fieldNow(ctx)
	if err != nil {
		return err
	}
	// Characters that are not on the keyboard are inserted as text, which a select ignores.
	start := a.Value
	if end := strings.IndexFunc(start, func(r rune) bool { return r > unicode.MaxASCII }); end >= 0 {
		start = start[:end]
	}
	if start = strings.TrimSpace(start); start == "" {
		err = a.press("Home")
	} else {
		err = a.typeText(start)
	}
	if err != nil {
		return err
	}
	// Half the time is kept for putting the old choice back.
	deadline, _ := ctx.Deadline()
	searching, cancel := context.WithTimeout(ctx, time.Until(deadline)/2)
	defer cancel()
	err = a.stepDown(searching, func(shot screen, _ look) (bool, error) {
		query := a.query(shot, a.target.Box)
		query.List, query.Wanted = true, []wire.Wanted{{Text: a.Value}}
		matches, err := ask(searching, query)
		return err == nil && slices.ContainsFunc(matches[0], func(m wire.Match) bool {
			return m.Confidence > 0 && m.Confidence >= a.Settings.OCRConfidence
		}), err
	})
	if err == nil {
		return a.press("Enter")
	}
	if errors.Is(err, errTimeout) {
		err = errNoOption
	}
	// Even Escape commits the option that the keys have reached.
	if a.press("Home") != nil || a.stepDown(ctx, func(_ screen, now look) (bool, error) { return now == original, nil }) != nil {
		return fmt.Errorf("%w, and the list was left open on another", err)
	}
	return errors.Join(err, a.press("Escape"))
}

// stepDown moves down a native list until the select shows what arrived accepts. It returns errNoOption at the list's end.
func (a *act) stepDown(ctx context.Context, arrived func(screen, look) (bool, error)) error {
	var last look
	for {
		shot, now, err := a.fieldNow(ctx)
		if err == nil && now == last && pause(ctx) {
			// The select may not have been drawn again yet.
			shot, now, err = a.fieldNow(ctx)
		}
		if err != nil {
			return err
		}
		if now == last {
			return errNoOption
		}
		if there, err := arrived(shot, now); there || err != nil {
			return err
		}
		if err := a.press("ArrowDown"); err != nil {
			return err
		}
		last = now
	}
}
