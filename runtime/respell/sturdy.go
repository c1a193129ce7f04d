package respell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
)

// A form names an element afresh: as a link, and as a selector for places where only a string fits.
type form struct {
	link     locator.Link
	selector string
}

// maxWording is the longest text that reads as a name; the page script cuts longer ones.
const maxWording = 60

// forms lists the element's sturdy names in the order of the contract: test id, role and name, label, placeholder, text, id.
func (in Input) forms() (forms []form) {
	el := in.Target
	exact := locator.Flag(true)
	css := func(text string) { forms = append(forms, form{locator.Select(text), text}) }
	attribute := func(name string) string {
		return el.Tag + "[" + name + "=" + selector.String(el.Attributes[name]) + "]"
	}
	if el.TestID != "" && !selector.Generated(el.TestID) {
		text := "[" + in.TestIDAttribute + "=" + selector.String(el.TestID) + "]"
		if in.NativeTestID {
			forms = append(forms, form{locator.Call("GetByTestId", el.TestID), text})
		} else {
			css(text)
		}
	}
	// What a call reads is an expected value, and must not choose the element.
	named := steady(el.Name) && (!in.ReadsText || !strings.Contains(el.Text, el.Name) && !strings.Contains(el.Name, el.Text) || el.Text == "")
	named = named && !slices.Contains([]string{"aria-label", "title", "alt"}, in.Expected)
	if named && el.Role != "" && el.Role != "generic" && (!el.Item || Control(el.Element)) {
		link := locator.Call("GetByRole", el.Role).With("Name", locator.Text(el.Name)).With("Exact", exact)
		forms = append(forms, form{link, "role=" + el.Role + "[name=" + selector.String(el.Name) + "]"})
	}
	if steady(el.Label) {
		forms = append(forms, form{link: locator.Call("GetByLabel", el.Label).With("Exact", exact)})
	}
	if steady(el.Placeholder) && in.Expected != "placeholder" {
		forms = append(forms, form{locator.Call("GetByPlaceholder", el.Placeholder).With("Exact", exact), attribute("placeholder")})
	}
	// The text of a message or a value changes; that of a control is its name.
	if steady(el.Text) && !in.ReadsText && !in.Check && !el.Group && (el.Role == "" || el.Item && !Control(el.Element)) {
		forms = append(forms, form{locator.Call("GetByText", el.Text).With("Exact", exact), "text=" + selector.String(el.Text)})
	}
	for _, handle := range in.handles(el, in.Recorded) {
		if strings.HasPrefix(handle, "[name=") {
			handle = el.Tag + handle
		}
		css(handle)
	}
	if href := el.Attributes["href"]; href != "" && href != "#" && in.Expected != "href" && !strings.ContainsAny(href, "?0123456789") {
		css(attribute("href"))
	}
	for _, class := range heirClasses("", el, nil) {
		css(el.Tag + "." + selector.Ident(class))
	}
	if steady(el.Text) && !in.ReadsText && in.Check && !el.Group {
		forms = append(forms, form{locator.Call("GetByText", el.Text).With("Exact", exact), "text=" + selector.String(el.Text)})
	}
	if el.Role != "" && el.Role != "generic" && !Control(el.Element) && !el.Item {
		forms = append(forms, form{locator.Call("GetByRole", el.Role), "role=" + el.Role})
	}
	return forms
}

// steady reports whether words can stand in a locator: short, and with no number that may differ tomorrow.
func steady(text string) bool {
	return text != "" && utf8.RuneCountInString(text) <= maxWording && !strings.HasSuffix(text, "…") &&
		!slices.ContainsFunc(strings.Fields(text), func(word string) bool {
			return digits.MatchString(word) && !strings.ContainsFunc(word, unicode.IsLetter)
		})
}

// holders returns scopes that tell the element from its twins: its record by its text, then ancestors with a name.
func (in Input) holders() (scopes []form) {
	record, _, _ := strings.Cut(in.Target.Record, " | ")
	for _, node := range in.Ancestors {
		if node.Item && record != "" && utf8.RuneCountInString(record) <= maxWording {
			scope := node.Tag
			if classes := heirClasses("", node, nil); len(classes) > 0 && scope == "div" {
				scope = "." + selector.Ident(classes[0])
			}
			scopes = append(scopes, form{locator.Select(scope).With("HasText", locator.Text(record)), scope + ":has-text(" + selector.String(record) + ")"})
			record = ""
		}
		if handles := in.handles(node, nil); len(handles) > 0 && node.Tag != "html" && node.Tag != "body" {
			scopes = append(scopes, form{locator.Select(handles[0]), handles[0]})
		} else if slices.Contains([]string{"form", "dialog", "nav", "main", "aside", "header", "footer"}, node.Tag) {
			scopes = append(scopes, form{locator.Select(node.Tag), node.Tag})
		}
	}
	return scopes[:min(len(scopes), 3)]
}
