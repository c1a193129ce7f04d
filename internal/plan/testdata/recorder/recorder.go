// Package recorder stands in for a browser. It prints each call on a locator, with real stacks, as a sidecar.Use.
package recorder

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"

	pw "github.com/mxschmitt/playwright-go"
)

type object = map[string]any

func stack() (sites []object) {
	root, _ := os.Getwd()
	pcs := make([]uintptr, 64)
	for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs)]), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if file, _ := filepath.Rel(root, frame.File); strings.HasPrefix(filepath.ToSlash(file), "cases/") {
			sites = append(sites, object{"file": filepath.ToSlash(file), "line": frame.Line, "func": frame.Function})
		}
	}
	return sites
}

type state struct{ pkg, test, url string }

type target struct {
	*state
	chain []object
}

func value(v any) object {
	switch v := v.(type) {
	case *regexp.Regexp:
		return object{"kind": "pattern", "text": v.String()}
	case locator:
		return object{"kind": "chain", "chain": v.chain}
	case *bool:
		return object{"kind": "flag", "flag": *v}
	case *int:
		return value(*v)
	case int:
		return object{"kind": "number", "number": v}
	}
	return object{"kind": "text", "text": reflect.Indirect(reflect.ValueOf(v)).String()}
}

func (t target) then(method string, arg, options any) target {
	link, set := object{"method": method, "stack": stack()}, object{}
	if arg != nil {
		link["arg"] = value(arg)
	}
	if list := reflect.ValueOf(options); options != nil && list.Len() == 1 {
		for i := range list.Index(0).NumField() {
			if field := list.Index(0).Field(i); !field.IsZero() {
				set[list.Index(0).Type().Field(i).Name], link["options"] = value(field.Interface()), set
			}
		}
	}
	return target{t.state, append(slices.Clone(t.chain), link)}
}

func (t target) link(method string, arg, options any) pw.Locator {
	return locator{target: t.then(method, arg, options)}
}

func (t target) use(call string) error {
	use := object{"call": call, "stack": stack(), "locator": t.chain, "page": t.url, "found": call != "Count"}
	return json.NewEncoder(os.Stdout).Encode(object{"package": t.pkg, "test": t.test, "use": use})
}

func (t target) inline(call, selector string) error {
	t = t.then("Locator", selector, nil)
	t.chain[0]["inline"] = true
	return t.use(call)
}

// Page returns the page of one test. Its Count is the absence check.
func Page(pkg, test string) pw.Page { return page{target: target{state: &state{pkg, test, "/"}}} }

type page struct {
	pw.Page
	target
}

func (p page) Goto(url string, _ ...pw.PageGotoOptions) (pw.Response, error) {
	p.url = url
	return nil, nil
}

// SetContent starts a subtest of that name.
func (p page) SetContent(name string, _ ...pw.PageSetContentOptions) error {
	test, _, _ := strings.Cut(p.test, "/")
	p.test = test + "/" + strings.ReplaceAll(name, " ", "_")
	return nil
}
func (p page) Evaluate(string, ...any) (any, error)           { return nil, nil }
func (p page) Click(s string, _ ...pw.PageClickOptions) error { return p.inline("Click", s) }
func (p page) GetByTestId(id any) pw.Locator                  { return p.link("GetByTestId", id, nil) }
func (p page) DragAndDrop(from, to string, _ ...pw.PageDragAndDropOptions) error {
	_ = p.inline("DragAndDrop", from)
	return p.inline("DragTarget", to)
}
func (p page) Locator(s string, o ...pw.PageLocatorOptions) pw.Locator {
	return p.link("Locator", s, o)
}
func (p page) GetByRole(r pw.AriaRole, o ...pw.PageGetByRoleOptions) pw.Locator {
	return p.link("GetByRole", r, o)
}
func (p page) GetByText(s any, o ...pw.PageGetByTextOptions) pw.Locator {
	return p.link("GetByText", s, o)
}
func (p page) GetByLabel(s any, o ...pw.PageGetByLabelOptions) pw.Locator {
	return p.link("GetByLabel", s, o)
}
func (p page) FrameLocator(s ...string) pw.FrameLocator {
	return frame{target: p.then("FrameLocator", s[0], nil)}
}

type (
	anyLocator = pw.Locator
	anyFrame   = pw.FrameLocator
)

type frame struct {
	anyFrame
	target
}

func (f frame) Locator(s any, o ...pw.FrameLocatorLocatorOptions) pw.Locator {
	return f.link("Locator", s, o)
}
func (f frame) GetByRole(r pw.AriaRole, o ...pw.FrameLocatorGetByRoleOptions) pw.Locator {
	return f.link("GetByRole", r, o)
}

type locator struct {
	anyLocator
	target
}

func (l locator) Click(...pw.LocatorClickOptions) error       { return l.use("Click") }
func (l locator) Fill(string, ...pw.LocatorFillOptions) error { return l.use("Fill") }
func (l locator) Count() (int, error)                         { return 0, l.use("Count") }
func (l locator) All() ([]pw.Locator, error)                  { return []pw.Locator{l.Nth(0)}, l.use("All") }
func (l locator) First() pw.Locator                           { return l.link("First", nil, nil) }
func (l locator) Nth(i int) pw.Locator                        { return l.link("Nth", i, nil) }
func (l locator) Or(other pw.Locator) pw.Locator              { return l.link("Or", other, nil) }
func (l locator) GetByTestId(id any) pw.Locator               { return l.link("GetByTestId", id, nil) }
func (l locator) ContentFrame() pw.FrameLocator {
	return frame{target: l.then("ContentFrame", nil, nil)}
}
func (l locator) Filter(o ...pw.LocatorFilterOptions) pw.Locator { return l.link("Filter", nil, o) }
func (l locator) Locator(s any, o ...pw.LocatorLocatorOptions) pw.Locator {
	return l.link("Locator", s, o)
}
func (l locator) GetByRole(r pw.AriaRole, o ...pw.LocatorGetByRoleOptions) pw.Locator {
	return l.link("GetByRole", r, o)
}
