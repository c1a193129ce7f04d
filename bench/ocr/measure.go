package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/ocrtest"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/ocr"
)

//go:embed render.js
var renderScript string

// A tally counts one method's answers.
type tally struct {
	hits, misses int
	// wrong counts the answers that lie outside the wanted control, and all answers for absent texts.
	wrong int
	// faults describes each miss and wrong answer.
	faults []string
}

// A shownSheet is a sheet in the browser.
type shownSheet struct {
	sheet
	page  playwright.Page
	boxes []browser.Rect
}

// show draws a sheet on a new page, which the caller closes.
func show(b playwright.Browser, s sheet) (shownSheet, error) {
	shown := shownSheet{sheet: s}
	description, err := json.Marshal(s)
	if err != nil {
		return shown, err
	}
	shown.page, err = b.NewPage(playwright.BrowserNewPageOptions{DeviceScaleFactor: &s.Scale, Viewport: &playwright.Size{Width: 900, Height: 480}})
	if err != nil {
		return shown, err
	}
	boxes, err := shown.page.Evaluate(renderScript, string(description))
	if err != nil {
		return shown, err
	}
	return shown, json.Unmarshal([]byte(boxes.(string)), &shown.boxes)
}

// add asks find for each control and each absent text of a sheet.
func (t *tally) add(s shownSheet, find func(text string) (browser.Rect, bool, error)) error {
	for i, c := range s.Controls {
		got, found, err := find(c.Text)
		x, y, want := got.X+got.W/2, got.Y+got.H/2, s.boxes[i]
		switch {
		case err != nil:
			return err
		case !found:
			t.misses++
			t.faults = append(t.faults, fmt.Sprintf("missed %+v at scale %g", c, s.Scale))
		case want.X <= x && x < want.X+want.W && want.Y <= y && y < want.Y+want.H:
			t.hits++
		default:
			t.wrong++
			t.faults = append(t.faults, fmt.Sprintf("WRONG: %+v at scale %g found at %v", c, s.Scale, got))
		}
	}
	for _, text := range s.Absent {
		got, found, err := find(text)
		if err != nil {
			return err
		}
		if found {
			t.wrong++
			t.faults = append(t.faults, fmt.Sprintf("WRONG: absent %q at scale %g found at %v", text, s.Scale, got))
		}
	}
	return nil
}

// findWithHealfix has the default settings, but for a timeout that keeps a busy machine out of the result.
func (s shownSheet) findWithHealfix(text string) (browser.Rect, bool, error) {
	request := ocr.Request{Page: ocrtest.View(s.page), Texts: []string{text}, Settings: settings.Default()}
	request.Settings.OCRTimeout, request.Settings.OCRAttempts = time.Minute, 1
	target, err := ocr.Find(request)
	if errors.Is(err, ocr.ErrNotFound) || errors.Is(err, ocr.ErrAmbiguous) {
		return browser.Rect{}, false, nil
	}
	return target.Box, err == nil, err
}
