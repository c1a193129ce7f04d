package shimgen

import "fmt"

// writeBuilder writes a method that returns a locator with one more link.
func (f *file) writeBuilder(m method) {
	f.open(m)
	f.line("return &%s{w.raw%s.%s(%s), %s.then(%q, %s, %s)}\n}", shimName(typeName(m.results[0])),
		m.receiver, m.name, f.arguments(m, nil), start(m), m.name, positional(m.params), options(m))
}

// writeBuilders writes the function by which a chain becomes a locator again.
// Asking reflect for a method by name would keep every method of every type in the user's test binary.
func (f *file) writeBuilders() {
	f.line("\n// builder returns the method that adds a link to a frame or locator, or nil.")
	f.line("func builder(from any, method string) any {\nswitch from := from.(type) {")
	for _, receiver := range starts {
		if receiver == "Page" {
			continue // its chains start at the main frame
		}
		f.line("case playwright.%s:\nswitch method {", receiver)
		for _, m := range f.api.methods(receiver) {
			if m.builds() {
				f.line("case %q:\nreturn from.%[1]s", m.name)
			}
		}
		f.line("}")
	}
	f.line("}\nreturn nil\n}")
}

// writeEngineCall writes a method that lets the engine choose the locator and the time limit of the real call.
func (f *file) writeEngineCall(m method) {
	f.imports["time"] = true
	do, subject, receiver, params := "w.do(", "original playwright."+m.receiver, "original", m.params
	if m.receiver == "Page" || m.receiver == "Frame" {
		do, subject, receiver, params = start(m)+".doSelector(selector, ", "selector string", "w.raw"+m.receiver, params[1:]
	}
	do += fmt.Sprintf("call{method: %q, args: %s, options: %s}, func(%s, limit time.Duration) (any, error) {",
		m.name, positional(params), options(m), subject)
	send := fmt.Sprintf("%s.%s(%s)", receiver, m.name, f.arguments(m, func(p param, spelt string) string {
		if p.isOptions() {
			return "limited(" + spelt + ", limit)"
		}
		return spelt
	}))
	f.open(m)
	if len(m.results) == 1 {
		f.line("_, err := %s\nreturn nil, %s\n})\nreturn err\n}", do, send)
		return
	}
	result := "as[" + f.spell(m.results[0]) + "](result)"
	f.line("result, err := %s\nreturn %s\n})\nreturn %s, err\n}", do, send, f.result(m, m.results[0], result))
}

// start spells the target that the method's receiver stands for.
func start(m method) string {
	if m.receiver == "Page" || m.receiver == "Frame" {
		return "w.root()"
	}
	return "w"
}

func options(m method) string {
	for _, p := range m.params {
		if p.isOptions() {
			return p.name
		}
	}
	return "nil"
}
