package shimgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// state holds the fields of the shims that keep more than their page.
var state = map[string]string{
	"Browser":              "listeners listeners",
	"BrowserContext":       "listeners listeners\nroutes routes",
	"Page":                 "listeners listeners\nroutes routes\npageState",
	"FrameLocator":         "target",
	"Locator":              "target",
	"LocatorAssertions":    "target\nassertion",
	"PlaywrightAssertions": "timeout float64",
}

// delegates maps a field of a shim to the methods that it serves, under the same names in lower case.
var delegates = map[string][]string{
	"listeners": {"On", "Once", "RemoveListener", "RemoveListeners", "ListenerCount"},
	"routes":    {"Route", "Unroute", "UnrouteAll"},
}

// devices are the interfaces that send input to a page without a locator.
var devices = []string{"Keyboard", "Mouse", "Touchscreen", "ElementHandle", "Dialog", "FileChooser"}

// keepsPage reports whether the shim must remember the page that it came from.
func (a *api) keepsPage(name string) bool {
	return state[name] == "" && !a.namesPage(name) && !a.abovePages(name)
}

// writeShim writes the wrapper type. It embeds the real object, which serves the methods that need no conversion.
func (f *file) writeShim(name string) {
	fields := state[name]
	if f.api.keepsPage(name) {
		fields = "page *pageShim"
	}
	f.line("\ntype raw%s = playwright.%[1]s", name)
	f.line("\ntype %s struct {\nraw%s\n%s\n}", shimName(name), name, fields)
	f.line("\nfunc (w *%s) unwrap() any { return w.raw%s }", shimName(name), name)
}

// writeWrap writes the function that finds an object's shim.
func (f *file) writeWrap() {
	// The larger interface goes first: an ElementHandle is also a JSHandle.
	names := f.api.names()
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Compare(f.api.wrapped[b].NumMethods(), f.api.wrapped[a].NumMethods())
	})
	f.line("\n// wrap returns the shim of one of playwright-go's objects that was reached from page, or else the object.")
	f.line("func wrap(page *pageShim, object any) any {\nswitch raw := object.(type) {")
	for _, name := range names {
		if strings.HasSuffix(name, "Assertions") {
			continue // only NewAssertions makes these
		}
		f.line("case playwright.%s:", name)
		switch shim := shimName(name); {
		case name == "Page":
			f.line("return wrapPage(raw)")
		case state[name] == "target":
			f.line("return &%s{raw, target{page: page}}", shim)
		case f.api.keepsPage(name):
			f.line("return intern(raw, func() *%s { return &%[1]s{raw, page} })", shim)
		default:
			f.line("return intern(raw, func() *%s { return &%[1]s{raw%s: raw} })", shim, name)
		}
	}
	f.line("}\nreturn object\n}")
}

// writeForwarder writes a method that converts what crosses the shim, unless nothing does.
func (f *file) writeForwarder(m method) {
	raw := "w.raw" + m.receiver
	if f.writeDelegation(m, raw) {
		return
	}
	input := slices.Contains(devices, m.receiver) && len(m.results) > 0 && m.fails() && (len(m.results) == 1 || m.name == "SelectOption")
	crosses := slices.ContainsFunc(m.results, f.api.crosses) ||
		slices.ContainsFunc(m.params, func(p param) bool { return f.api.crosses(p.typ) })
	if !input && !crosses {
		return
	}
	f.open(m)
	if input {
		f.line("noteInput(%s, %q, %s)", f.owner(m.receiver), m.name, positional(m.params))
	}
	call := fmt.Sprintf("%s.%s(%s)", raw, m.name, f.arguments(m, nil))
	switch {
	case len(m.results) == 0:
		f.line("%s", call)
	case len(m.results) == 1:
		f.line("return %s", f.result(m, m.results[0], call))
	case !slices.ContainsFunc(m.results, f.api.crosses):
		f.line("return %s", call)
	default:
		var names, results []string
		for i, t := range m.results {
			names = append(names, fmt.Sprint("r", i))
			results = append(results, f.result(m, t, names[i]))
		}
		f.line("%s := %s\nreturn %s", strings.Join(names, ", "), call, strings.Join(results, ", "))
	}
	f.line("}")
}

// writeDelegation writes a method whose callback may be removed again, which takes a record of it.
func (f *file) writeDelegation(m method, raw string) bool {
	owner := f.owner(m.receiver)
	if event, ok := m.event(); ok && strings.Contains(state[m.receiver], "listeners") {
		f.open(m)
		f.line("%s.%s(typedListener(&w.listeners, %s, %q, %s))\n}", raw, m.name, owner, event, m.params[0].name)
		return true
	}
	for field, methods := range delegates {
		if !strings.Contains(state[m.receiver], field) || !slices.Contains(methods, m.name) {
			continue
		}
		args := []string{raw}
		if slices.Contains([]string{"On", "Once", "Route"}, m.name) {
			args = append(args, owner)
		}
		for _, p := range m.params {
			args = append(args, p.name)
		}
		call := fmt.Sprintf("w.%s.%s(%s)", field, strings.ToLower(m.name[:1])+m.name[1:], strings.Join(args, ", "))
		if m.name == "UnrouteAll" {
			call = fmt.Sprintf("w.routes.forget(%s.UnrouteAll(%s))", raw, f.arguments(m, nil))
		}
		if len(m.results) > 0 {
			call = "return " + call
		}
		f.open(m)
		f.line("%s\n}", call)
		return true
	}
	return false
}

// positional spells the parameters other than the options as one []any.
func positional(params []param) string {
	var names []string
	for _, p := range params {
		switch {
		case p.isOptions():
		case p.variadic:
			return fmt.Sprintf("spread([]any{%s}, %s)", strings.Join(names, ", "), p.name)
		default:
			names = append(names, p.name)
		}
	}
	if len(names) == 0 {
		return "nil"
	}
	return "[]any{" + strings.Join(names, ", ") + "}"
}
