package ocr

import (
	"context"
	"errors"
	"fmt"
)

// maxStops is how many screens beyond the first are read.
const maxStops = 16

// tour goes on from the first look to the surfaces that are out of view, as the target may be there, or its twin.
// It leaves the page where the target shows, or else where it stood.
func (s *search) tour(ctx context.Context) (Target, error) {
	best, err := s.verdict()
	stop := 0
	for ; !errors.Is(err, ErrAmbiguous); stop++ {
		// A page's pictures are many, and seldom the twin of a control of another kind.
		next, ok := s.nextFrame(err != nil || best.hit.Kind == onImage)
		if !ok {
			break
		}
		s.inEachFrame("note stop", map[string]any{"stop": stop})
		lookErr := fmt.Errorf("%w within %d screens", ErrNotFound, maxStops)
		if stop < maxStops {
			// If the frame has gone, the next survey leaves it out.
			_ = next.run("visit", nil, nil)
			lookErr = s.look(ctx, stop+1)
		}
		if lookErr != nil {
			if err == nil {
				lookErr = fmt.Errorf("%w that is sure to be the only %q", lookErr, best.Text)
			}
			s.inEachFrame("go to stop", map[string]any{"stop": 0})
			return Target{}, lookErr
		}
		best, err = s.verdict()
	}
	if best.stop != stop {
		s.inEachFrame("go to stop", map[string]any{"stop": best.stop})
	}
	return best.Target, err
}

// nextFrame returns the first frame with a surface that has not yet been on the screen in full.
func (s *search) nextFrame(images bool) (next frame, ok bool) {
	// Every frame is asked, as each strikes off what it shows now.
	for _, f := range s.survey.frames {
		var unseen int
		err := f.run("count unseen", map[string]any{"box": f.local(s.survey.viewport), "images": images}, &unseen)
		if err == nil && unseen > 0 && !ok {
			next, ok = f, true
		}
	}
	return next, ok
}

// inEachFrame performs an operation that has no answer. A frame that fails has gone, and has nothing left to do.
func (s *search) inEachFrame(op string, query map[string]any) {
	for _, f := range s.survey.frames {
		_ = f.run(op, query, nil)
	}
}
