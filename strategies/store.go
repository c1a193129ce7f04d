package strategies

import (
	"maps"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/selector"
)

// MapText passes every text that came from the page's content or attributes through change. Tag, role, type,
// path, states, landmarks and style stay. Slices and maps are copied, so a copy of the element is not affected.
func (e *Element) MapText(change func(string) string) {
	for _, text := range []*string{
		&e.Name, &e.Label, &e.Text, &e.Placeholder, &e.Title, &e.Alt, &e.ID, &e.TestID, &e.Field,
		&e.Href, &e.Src, &e.Icon, &e.Caption, &e.Near, &e.Record, &e.Heading,
	} {
		if *text != "" {
			*text = change(*text)
		}
	}
	e.Classes = mapAll(e.Classes, change)
	e.Within = mapAll(e.Within, func(holder string) string {
		if id, ok := strings.CutPrefix(holder, "#"); ok {
			return "#" + change(id)
		}
		return holder
	})
	e.Data = maps.Clone(e.Data)
	for name, value := range e.Data {
		e.Data[name] = change(value)
	}
}

// MapText passes every text of the page through change, copying its slices.
func (p *Page) MapText(change func(string) string) {
	p.Path, p.Title = change(p.Path), change(p.Title)
	p.Headings, p.Controls = mapAll(p.Headings, change), mapAll(p.Controls, change)
}

// MapText passes every text of the page, the element and its look-alikes through change, copying slices and maps.
func (f *Fingerprint) MapText(change func(string) string) {
	f.Page.MapText(change)
	f.Element.MapText(change)
	f.LookAlikes = slices.Clone(f.LookAlikes)
	for i := range f.LookAlikes {
		f.LookAlikes[i].MapText(change)
	}
}

func mapAll(texts []string, change func(string) string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = change(text)
	}
	return texts
}

// Tidy readies an element for storing: it drops generated ids, which may differ on the next run,
// and utility classes, which say nothing of what the element is. Slices are copied.
func (e *Element) Tidy() {
	e.ID, e.Field = stable(e.ID), stable(e.Field)
	e.Classes = slices.DeleteFunc(slices.Clone(e.Classes), selector.Utility)
	e.Within = slices.DeleteFunc(slices.Clone(e.Within), func(holder string) bool {
		id, ok := strings.CutPrefix(holder, "#")
		return ok && selector.Generated(id)
	})
}

// Tidy readies a fingerprint for storing, as Element.Tidy does.
func (f *Fingerprint) Tidy() {
	f.Element.Tidy()
	f.LookAlikes = slices.Clone(f.LookAlikes)
	for i := range f.LookAlikes {
		f.LookAlikes[i].Tidy()
	}
}
