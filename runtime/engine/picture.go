package engine

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/browser"
	"github.com/healfix/healfix/runtime/mask"
	"github.com/healfix/healfix/strategies"
)

// A pictureBudget keeps the "before" pictures from slowing a green run. Later runs take the ones that it left out.
type pictureBudget struct {
	mu    sync.Mutex
	since time.Time
	spent time.Duration
}

const (
	// usualPicture is what one screenshot is expected to cost.
	usualPicture   = 100 * time.Millisecond
	pictureTimeout = 3 * time.Second
)

// allows grants 0.5% of the run's time, or while new elements are recorded 3% and four pictures more.
func (b *pictureBudget) allows(recording bool) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	allowed := time.Since(b.since) / 200
	if recording {
		allowed = 6*allowed + 4*usualPicture
	}
	return b.spent+usualPicture <= allowed
}

func (b *pictureBudget) spend(began time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent += time.Since(began)
}

// pictureName lets all tests share the picture of one locator's element.
func (a *attempt) pictureName(print *sidecar.Print) string {
	return "before " + a.site.key + " " + print.Page.Path + " " + print.Element.Summary()
}

// pictureBefore pictures the element while it works. The picture is saved if the test passes.
func (a *attempt) pictureBefore() {
	if a.seen == nil || a.visit > 1 || a.look.Hidden || !a.look.OnScreen || a.side != nil || !a.config.Screenshots || !a.engine.pictures.allows(a.seen.Calls == nil) {
		return
	}
	name := a.pictureName(a.seen)
	var taken bool
	a.locked(func() { taken = a.Test.pictures[name] != nil })
	if _, saved := a.Test.archive.Shot(name); saved || taken {
		return
	}
	defer a.engine.pictures.spend(time.Now())
	if picture, box := a.picture(a.boxAt(a.Chain)); picture != nil {
		a.locked(func() {
			if a.Test.pictures == nil {
				a.Test.pictures = map[string][]byte{}
			}
			a.Test.pictures[name] = withBox(picture, box)
		})
	}
}

func (a *attempt) savedPicture(print *sidecar.Print) *sidecar.Shot {
	file, ok := a.Test.archive.Shot(a.pictureName(print))
	if !ok {
		return nil
	}
	picture, err := a.Test.archive.ReadShot(file)
	if err != nil {
		return nil
	}
	return &sidecar.Shot{File: file, Box: boxIn(picture)}
}

// startPicture pictures the best option while the ladder goes on.
func (a *attempt) startPicture(f *finding) {
	if f.picture != nil {
		return
	}
	shots, chain := make(chan *sidecar.Shot, 1), f.best().chains[0]
	f.picture = shots
	// The picture may outlast a finding that is dropped, so it works on a copy of the attempt.
	own := *a
	own.probe.Patience = func() time.Duration { return pictureTimeout }
	go func() {
		defer close(shots)
		own.contain(func() {
			// Playwright is about to scroll there anyway.
			if own.kind.pointer && own.config.Screenshots {
				own.probe.ScrollTo(chain)
			}
			shots <- own.pictureAfter(own.boxAt(chain))
		})
	}()
}

func (a *attempt) pictureRefusal(event *sidecar.Event) {
	where := func() (strategies.Box, error) { return strategies.Box{}, nil }
	if chains := a.last.best().chains; len(chains) > 0 {
		where = a.boxAt(chains[0])
	}
	if a.first("refusal picture " + a.look.Doc) {
		event.After = a.pictureAfter(where)
	}
}

func (a *attempt) pictureAfter(where func() (strategies.Box, error)) *sidecar.Shot {
	picture, box := a.picture(where)
	if picture == nil {
		return nil
	}
	file, err := a.Test.archive.SaveShot("after "+rand.Text(), picture)
	if a.fault(err); err != nil {
		return nil
	}
	return &sidecar.Shot{File: file, Box: box}
}

// picture takes a screenshot with fields, echoes of typed values, keys and card numbers painted over.
func (a *attempt) picture(where func() (strategies.Box, error)) ([]byte, strategies.Box) {
	a.Page.mu.Lock()
	unmaskable := a.Page.unmaskable
	a.Page.mu.Unlock()
	if !a.config.Screenshots || unmaskable {
		return nil, strategies.Box{}
	}
	echoes := locator.Value{Kind: locator.KindPattern, Text: mask.Pattern(a.Test.family, &a.engine.secrets)}
	shot := browser.Shot{JPEG: true, Timeout: pictureTimeout, Mask: []locator.Chain{{{Method: "GetByText", Arg: &echoes}}}}
	if !a.Test.family.Empty() || !a.engine.secrets.Empty() {
		const fields = `input:not([type=button], [type=submit], [type=reset], [type=checkbox], [type=radio], [type=image]), textarea, [contenteditable]`
		shot.Mask = append(shot.Mask, locator.Chain{locator.Select(fields)})
	}
	if !a.Test.family.Empty() {
		shot.Mask = append(shot.Mask, locator.Chain{locator.Select("iframe, canvas")})
	}
	box, err := where()
	if err != nil {
		return nil, box
	}
	picture, _ := a.Page.tab.Screenshot(shot) // a missing picture is shown as such
	return picture, box
}

func (a *attempt) boxAt(chain locator.Chain) func() (strategies.Box, error) {
	return func() (strategies.Box, error) {
		rect, err := a.Page.tab.Box(a.Frame, chain)
		return boxOf(rect), err
	}
}

func boxOf(r browser.Rect) strategies.Box {
	return strategies.Box{X: int(r.X), Y: int(r.Y), W: int(r.W), H: int(r.H)}
}

// A "before" picture outlives the run that took it, so it carries its element's box in a JPEG comment.
const commentedJPEG = "\xff\xd8\xff\xfe"

func withBox(jpeg []byte, box strategies.Box) []byte {
	comment, _ := json.Marshal(box) // plain fields always encode
	return slices.Concat(binary.BigEndian.AppendUint16([]byte(commentedJPEG), uint16(len(comment)+2)), comment, jpeg[2:])
}

func boxIn(jpeg []byte) (box strategies.Box) {
	if len(jpeg) > 6 && string(jpeg[:4]) == commentedJPEG {
		_ = json.Unmarshal(jpeg[6:max(6, min(len(jpeg), 4+int(binary.BigEndian.Uint16(jpeg[4:]))))], &box) // no box, no outline
	}
	return box
}
