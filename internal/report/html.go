package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image/jpeg"
	"strings"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/plain"
	"github.com/healfix/healfix/strategies"
)

// pictureBytes bounds the screenshots of one file, so that a browser still opens it readily.
const pictureBytes = 24 << 20

//go:embed report.html
var pageSource string

// A section holds the items of one kind.
type section struct {
	Kind  Kind
	Cards []card
}

// A card is an item with its evidence.
type card struct {
	Item
	Event    sidecar.Event
	Pictures []picture
}

// A picture is a screenshot, or the reason why there is none.
type picture struct {
	Caption, Missing string
	Source           template.URL
	Width, Height    int
	Box              strategies.Box
}

// HTML is the report as one file that needs no other, with the screenshots that the store still has.
func (r Report) HTML(store *sidecar.Store) (string, error) {
	page, err := template.New("report").Funcs(template.FuncMap{"plain": plain.Line}).Parse(pageSource)
	if err != nil {
		return "", err
	}
	album := album{store: store, room: pictureBytes}
	var sections []section
	for _, item := range r.Items {
		if len(sections) == 0 || sections[len(sections)-1].Kind != item.Kind {
			sections = append(sections, section{Kind: item.Kind})
		}
		c := card{Item: item, Event: item.first}
		if c.Event.Before != nil || c.Event.After != nil {
			c.Pictures = []picture{album.picture("Before", c.Event.Before), album.picture("After", c.Event.After)}
		}
		last := &sections[len(sections)-1]
		last.Cards = append(last.Cards, c)
	}
	var html strings.Builder
	err = page.Execute(&html, struct {
		Report
		Sections []section
	}{r, sections})
	return html.String(), err
}

// An album hands out screenshots while there is room.
type album struct {
	store *sidecar.Store
	room  int
}

func (a *album) picture(caption string, shot *sidecar.Shot) picture {
	switch {
	case shot == nil:
		return picture{Caption: caption, Missing: "No screenshot was taken."}
	case a.room <= 0:
		return picture{Caption: caption, Missing: `Left out to keep this file small; "healfix review" shows it.`}
	}
	data, err := a.store.ReadShot(shot.File)
	size, notJPEG := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil || notJPEG != nil {
		return picture{Caption: caption, Missing: "The screenshot is missing or damaged."}
	}
	a.room -= len(data)
	source := template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(data))
	return picture{Caption: caption, Source: source, Width: size.Width, Height: size.Height, Box: shot.Box}
}
