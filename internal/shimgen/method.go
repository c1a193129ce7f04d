package shimgen

import (
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// handWritten lists the methods that runtime/heal has itself. Their signatures are the same in every version.
var handWritten = map[string]bool{
	"PlaywrightAssertions.Locator": true, "LocatorAssertions.Not": true,
	"Locator.All": true, "Locator.DragTo": true, "Page.DragAndDrop": true, "Frame.DragAndDrop": true,
	"Page.AddLocatorHandler": true,
	"Page.Close":             true, "BrowserContext.Close": true, "Browser.Close": true,
}

// reserved are the names that generated bodies use, and parameters therefore cannot.
var reserved = []string{"", "_", "w", "err", "result", "original", "limit", "time", "playwright", "inward", "outward", "call"}

// A method belongs to a wrapped interface.
type method struct {
	receiver, name string
	params         []param
	results        []types.Type
}

type param struct {
	name     string
	typ      types.Type // a slice, if variadic
	variadic bool
}

func newMethod(receiver string, f *types.Func) method {
	m, signature := method{receiver: receiver, name: f.Name()}, f.Signature()
	for i := range signature.Params().Len() {
		v := signature.Params().At(i)
		p := param{v.Name(), v.Type(), signature.Variadic() && i == signature.Params().Len()-1}
		if slices.Contains(reserved, p.name) {
			p.name = "arg" + strconv.Itoa(i)
		}
		m.params = append(m.params, p)
	}
	for v := range signature.Results().Variables() {
		m.results = append(m.results, v.Type())
	}
	return m
}

// builds reports whether the method adds a link to a chain. Normalize and GetByRef answer for the page
// as it is at that moment, so what they return is not healed.
func (m method) builds() bool {
	return slices.Contains(starts, m.receiver) && m.name != "Normalize" && m.name != "GetByRef" &&
		len(m.results) == 1 && (typeName(m.results[0]) == "Locator" || typeName(m.results[0]) == "FrameLocator")
}

// starts are the interfaces that a link can be added to.
var starts = []string{"Page", "Frame", "FrameLocator", "Locator"}

// locates reports whether the method looks for an element in the page.
func (m method) locates() bool {
	if len(m.results) > 2 || !m.fails() {
		return false
	}
	switch m.receiver {
	case "Locator":
		return m.name != "Err" && m.name != "Page" && m.name != "Description"
	case "LocatorAssertions":
		return true
	case "Page", "Frame":
		return len(m.params) > 0 && m.params[0].name == "selector"
	}
	return false
}

// fails reports whether the method's last result is an error.
func (m method) fails() bool {
	return len(m.results) > 0 && typeName(m.results[len(m.results)-1]) == "error"
}

// event returns the event that a method such as OnPopup listens to.
func (m method) event() (name string, ok bool) {
	name, ok = strings.CutPrefix(m.name, "On")
	if !ok || len(m.params) != 1 || len(m.results) != 0 {
		return "", false
	}
	listener, ok := m.params[0].typ.Underlying().(*types.Signature)
	return strings.ToLower(name), ok && listener.Params().Len() == 1
}

// isOptions reports whether the parameter is the trailing options struct.
func (p param) isOptions() bool {
	if !p.variadic {
		return false
	}
	_, ok := p.elem().Underlying().(*types.Struct)
	return ok
}

func (p param) elem() types.Type { return p.typ.(*types.Slice).Elem() }

func typeName(t types.Type) string {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

// shimName is the type that wraps the interface.
func shimName(iface string) string { return strings.ToLower(iface[:1]) + iface[1:] + "Shim" }

// open writes the method's first line.
func (f *file) open(m method) {
	var params, results []string
	for _, p := range m.params {
		if p.variadic {
			params = append(params, p.name+" ..."+f.spell(p.elem()))
		} else {
			params = append(params, p.name+" "+f.spell(p.typ))
		}
	}
	for _, t := range m.results {
		results = append(results, f.spell(t))
	}
	f.line("\nfunc (w *%s) %s(%s) (%s) {", shimName(m.receiver), m.name, strings.Join(params, ", "), strings.Join(results, ", "))
}

// arguments spells the method's arguments as playwright-go must get them, each passed through adjust if that is not nil.
func (f *file) arguments(m method, adjust func(p param, spelt string) string) string {
	var args []string
	for _, p := range m.params {
		arg := p.name
		if f.api.crosses(p.typ) {
			arg = "inward(" + f.owner(m.receiver) + ", " + arg + ")"
		}
		if adjust != nil {
			arg = adjust(p, arg)
		}
		if p.variadic {
			arg += "..."
		}
		args = append(args, arg)
	}
	return strings.Join(args, ", ")
}

// result spells a value from playwright-go as the user must get it.
func (f *file) result(m method, t types.Type, value string) string {
	if f.api.crosses(t) {
		return "outward(" + f.owner(m.receiver) + ", " + value + ")"
	}
	return value
}

// owner spells the page that the receiver belongs to.
func (f *file) owner(receiver string) string {
	switch {
	case receiver == "Page":
		return "w"
	case f.api.namesPage(receiver):
		return "pageOf(w.raw" + receiver + ".Page())"
	case f.api.abovePages(receiver):
		return "nil"
	}
	return "w.page"
}

// namesPage reports whether the interface can tell its page without asking the browser.
func (a *api) namesPage(receiver string) bool {
	return slices.ContainsFunc(a.methods(receiver), func(m method) bool {
		return m.name == "Page" && len(m.params) == 0 && len(m.results) == 1
	})
}

// abovePages reports whether the interface serves many pages.
func (a *api) abovePages(receiver string) bool {
	return slices.Contains([]string{"BrowserType", "Browser", "BrowserContext", "PlaywrightAssertions"}, receiver)
}
