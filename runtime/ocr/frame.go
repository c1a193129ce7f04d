package ocr

import (
	"encoding/json"
	"fmt"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/runtime/browser"
)

const (
	frameSelector = "iframe, frame"
	// maxFrames bounds the work on a page that is full of advertisements, or that frames itself.
	maxFrames = 32
)

// A frame is a document of the page, and where it is in the viewport.
type frame struct {
	page  browser.Page
	chain locator.Chain
	placement
}

// A placement is the origin and the scale of a frame's content.
type placement struct{ X, Y, Scale float64 }

// A childFrame is placed within its parent.
type childFrame struct {
	Index int
	placement
}

func mainFrame(page browser.Page) frame { return frame{page: page, placement: placement{Scale: 1}} }

func (f frame) enter(child childFrame) frame {
	link := locator.Call("FrameLocator", fmt.Sprintf("%s >> nth=%d", frameSelector, child.Index))
	origin := f.toViewport(browser.Rect{X: child.X, Y: child.Y})
	return frame{f.page, f.chain.Then(link), placement{origin.X, origin.Y, f.Scale * child.Scale}}
}

func (p placement) toViewport(r browser.Rect) browser.Rect {
	return browser.Rect{X: p.X + r.X*p.Scale, Y: p.Y + r.Y*p.Scale, W: r.W * p.Scale, H: r.H * p.Scale}
}

// local returns a box of the viewport as the frame's script takes it.
func (p placement) local(r browser.Rect) map[string]any {
	return map[string]any{"X": (r.X - p.X) / p.Scale, "Y": (r.Y - p.Y) / p.Scale, "W": r.W / p.Scale, "H": r.H / p.Scale}
}

// run performs one operation of operate.js, and decodes its answer into result unless that is nil.
func (f frame) run(op string, query map[string]any, result any) error {
	if query == nil {
		query = map[string]any{}
	}
	query["op"] = op
	answer, err := f.page.Main().EvaluateAll(f.chain.Then(locator.Select(":root, "+frameSelector)), pageScript, query)
	if err != nil || result == nil {
		return err
	}
	encoded, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, result)
}

// A survey is where a page has surfaces that the DOM cannot see into.
type survey struct {
	viewport browser.Rect
	// surfaces may lie outside the viewport.
	surfaces []browser.Rect
	frames   []frame
}

func surveyPage(page browser.Page) (survey, error) {
	var s survey
	for queue := []frame{mainFrame(page)}; len(queue) > 0 && len(s.frames) < maxFrames; queue = queue[1:] {
		f := queue[0]
		var answer struct {
			Viewport browser.Rect
			Surfaces []browser.Rect
			Frames   []childFrame
		}
		err := f.run("survey", nil, &answer)
		switch {
		case len(f.chain) == 0 && err != nil:
			return s, err
		case len(f.chain) == 0:
			s.viewport = answer.Viewport
		case err != nil:
			continue // The frame is loading, or has gone.
		}
		s.frames = append(s.frames, f)
		for _, surface := range answer.Surfaces {
			s.surfaces = append(s.surfaces, f.toViewport(surface))
		}
		for _, child := range answer.Frames {
			queue = append(queue, f.enter(child))
		}
	}
	return s, nil
}

// What a click can hit.
const (
	onCanvas = "canvas"
	onImage  = "image"
	onShadow = "shadow"
	// onOrdinary is an element that the DOM shows as it is.
	onOrdinary = "ordinary"
	// onHidden is ordinary text with something else in front.
	onHidden = "hidden"
	// onCovered is drawn text with something else in front, or cut off.
	onCovered = "covered"
	onFrame   = "frame"
)

// A hit is what a click at some place would reach.
type hit struct {
	Kind     string
	Disabled bool
	// Field is set for an ordinary element that takes text or offers options.
	Field bool
	Frame childFrame
	Spot  spot
	in    frame
}

// A spot is a point relative to an element, and so stays the same while the page scrolls.
type spot struct {
	Element int
	X, Y    float64
}

func (h hit) onSurface() bool { return h.Kind == onCanvas || h.Kind == onImage || h.Kind == onShadow }

// probe returns what is in the middle of a box, which holds text or, if that is empty, a field.
// With watch, the frame that is hit starts listening, for outcome.
func probe(page browser.Page, box browser.Rect, text string, watch bool) (hit, error) {
	for f := mainFrame(page); ; {
		h := hit{in: f}
		err := f.run("probe", map[string]any{"box": f.local(box), "text": text, "watch": watch}, &h)
		if err != nil || h.Kind != onFrame {
			return h, err
		}
		f = f.enter(h.Frame)
	}
}

// An outcome is what came of the input since a probe that watches.
type outcome struct {
	// Gone is set if the frame has another document by now.
	Gone bool
	// Clicked and HeardKey tell which input reached the document.
	Clicked, HeardKey bool
	// Responded is set if the document has changed, or shows in another way that a control was hit.
	Responded bool
	// Focused is set if keys go to what was hit, and Caret if the browser edits text there.
	Focused, Caret bool
}

func (h hit) outcome() outcome {
	var o outcome
	if err := h.in.run("outcome", nil, &o); err != nil {
		return outcome{Gone: true}
	}
	return o
}

// forget drops what the script remembers. If that fails, the document has gone, and its memory with it.
func (f frame) forget() { _ = f.run("forget", nil, nil) }
