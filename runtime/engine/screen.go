package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/ocr"
	"github.com/healfix/healfix/runtime/respell"
	"github.com/healfix/healfix/strategies"
)

var ocrActions = map[string]ocr.Action{"Click": ocr.Click, "Fill": ocr.Type, "SelectOption": ocr.Select}

// OnScreen performs the call ("Click", "Fill" or "SelectOption") on text that OCR finds. It needs no Chain or Send.
func (e *Engine) OnScreen(call Call, text string) error {
	a := e.newAttempt(call)
	a.kind = kinds[call.Method]
	a.noteTyped(strategies.Element{})
	request := a.ocrRequest([]string{text})
	request.Direct, request.Settings.OCRPatterns = true, nil
	target, err := ocr.Find(request)
	if err == nil {
		err = a.actOnScreen(request, target)
	}
	if err != nil {
		return fmt.Errorf("healfix: %w", err)
	}
	return nil
}

func (a *attempt) ocrRequest(texts []string) ocr.Request {
	request := ocr.Request{
		Page: a.Page.tab, Texts: texts, Action: ocrActions[a.Method],
		Scroll: a.config.reveals("scroll"), Settings: a.config.Settings, Deadline: a.deadline,
	}
	if len(a.Args) > 0 {
		request.Value, _ = a.Args[0].(string)
	}
	return request
}

func (a *attempt) actOnScreen(request ocr.Request, target ocr.Target) error {
	defer a.Page.Acted()
	a.Page.mu.Lock()
	a.Page.unmaskable = a.Page.unmaskable || request.Action == ocr.Type
	a.Page.mu.Unlock()
	request.Deadline = time.Time{} // an action that has begun is finished
	return ocr.Act(request, target)
}

// mayUseOCR is true for a plain click, fill or pick on the right page, where the DOM has nothing to offer.
func (a *attempt) mayUseOCR() bool {
	_, can := ocrActions[a.Method]
	options := maps.Clone(a.Options)
	for _, harmless := range []string{"Timeout", "NoWaitAfter", "Strict"} {
		delete(options, harmless)
	}
	if !can || len(options) > 0 || len(a.Args) > 1 || a.failure != noMatch || !a.config.takes("ocr") || a.config.Mode != settings.Auto {
		return false
	}
	// Text on the screen shows neither a locator's state nor which record it belongs to.
	if _, inner := respell.SplitFrames(a.Chain); a.trouble != nil || !respell.OnlyNames(inner) {
		return false
	}
	if print := a.printFor(a.look.Page); print != nil && (!strategies.SamePage(print.Page, a.look.Page) || print.Element.Record != "" && (print.Element.Listed || !print.Sole)) {
		return false
	}
	return a.last == nil || !slices.ContainsFunc(a.last.options, func(o option) bool {
		refusedPicture := (o.Element.Tag == "img" || o.Element.Tag == "canvas") && o.Element.Name != "" && o.Doubt != strategies.DoubtUnlike
		return o.Score >= a.config.ReviewScore || refusedPicture
	})
}

// ocrDue is true early once the page has gained a canvas or an image. There is no telling whether a closed shadow root
// is new, so a slow original then gets most of its time first.
func (a *attempt) ocrDue() bool {
	print := a.printFor(a.look.Page)
	if print == nil || a.ocrTries > 1 || !a.mayUseOCR() {
		return false
	}
	late := a.left() < a.share(0.45, a.config.OCRTimeout)
	return late || a.ocrTries == 0 && (a.look.Canvases > print.Canvases || a.look.Images > print.Images)
}

// readScreen is the ladder's last step.
func (a *attempt) readScreen() (route, bool) {
	if a.ocrTries++; a.left() < a.share(0.45, a.config.OCRTimeout) {
		a.ocrTries++
	}
	if a.originalIsBack() {
		return a.original(), true
	}
	if !a.mayUseOCR() || !ocr.Worthwhile(a.Page.tab) {
		return route{}, false
	}
	began := time.Now()
	print := a.printFor(a.look.Page)
	request := a.ocrRequest(a.ocrTexts(print))
	if print != nil {
		request.OldCanvases, request.OldImages = print.Canvases > 0 && a.look.Canvases <= print.Canvases, print.Images > 0 && a.look.Images <= print.Images
	}
	if frames, _ := respell.SplitFrames(a.Chain); len(frames) > 0 {
		owner, _ := respell.FrameOwner(frames)
		box, err := a.Page.tab.Box(a.Frame, owner)
		if err != nil {
			return route{}, false
		}
		request.Within = &box
	}
	target, err := ocr.Find(request)
	el := strategies.Element{Text: a.Test.hide(target.Text), Box: boxOf(target.Box)}
	if err == nil && a.rejected(a.look.Page, el) {
		err = errors.New("its match was rejected in review")
	}
	a.ocrTrouble = err
	a.step("OCR", target.Text, began, err)
	if err != nil {
		return route{}, false
	}

	f := &finding{doc: a.look.Doc, page: a.look.Page, print: print, unproven: "it was found by OCR", method: sidecar.ByOCR}
	reason := fmt.Sprintf("the words %q are on the screen, out of the DOM's reach", el.Text)
	f.options = []option{{Candidate: sidecar.Candidate{Candidate: strategies.Candidate{Element: el, Score: int(100 * target.Confidence), Reasons: []string{reason}}}}}
	a.after = a.pictureAfter(func() (strategies.Box, error) { return el.Box, nil })
	if a.originalIsBack() {
		return a.original(), true
	}
	r := a.heal(f)
	r.perform = func() error { return a.actOnScreen(request, target) }
	return r, true
}

// ocrTexts lists what the element may read as: its label, text, placeholder and name, then the locator's own words.
func (a *attempt) ocrTexts(print *sidecar.Print) (texts []string) {
	if print != nil {
		el := print.Element
		if a.Method != "Click" {
			el.Text = el.Caption // a field's text is its options
		}
		texts = []string{el.Label, el.Text, el.Placeholder, el.Name}
	}
	_, inner := respell.SplitFrames(a.Chain)
	words := respell.Words(inner)
	return slices.DeleteFunc(append(texts, words.Label, words.Text, words.Placeholder, words.Name), locator.Masks.MatchString)
}
