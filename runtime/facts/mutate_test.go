package facts_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/healfix/healfix/strategies"
)

// A node is an element of a generated page. Those with a mark are the ones that a test might use.
type node struct {
	tag, attrs, text, mark string
	id, class, style       string
	children               []*node
	// units is set when the children can be reordered, removed or copied one by one.
	units bool
}

func (n *node) String() string {
	var b strings.Builder
	b.WriteString("<" + n.tag + " " + n.attrs)
	for _, attr := range [][2]string{{"id", n.id}, {"class", n.class}, {"style", n.style}} {
		if attr[1] != "" {
			fmt.Fprintf(&b, " %s=%q", attr[0], attr[1])
		}
	}
	if n.mark != "" {
		b.WriteString(" @" + n.mark)
	}
	b.WriteString(">" + n.text)
	for _, child := range n.children {
		b.WriteString(child.String())
	}
	if n.tag != "input" {
		b.WriteString("</" + n.tag + ">")
	}
	return b.String()
}

func (n *node) all() []*node {
	nodes := []*node{n}
	for _, child := range n.children {
		nodes = append(nodes, child.all()...)
	}
	return nodes
}

func (n *node) clone() *node {
	copied := *n
	copied.children = nil
	for _, child := range n.children {
		copied.children = append(copied.children, child.clone())
	}
	return &copied
}

type generator struct{ *rand.Rand }

func (g generator) some(words string, least int) []string {
	list := strings.Split(words, ",")
	g.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list[:least+g.IntN(3)]
}

func slug(words ...string) string {
	return strings.ToLower(strings.ReplaceAll(strings.Join(words, " "), " ", "-"))
}

func (g generator) page() *node {
	form := &node{tag: "form", id: "details", units: true}
	for _, label := range g.some("Name,Company name,Email,Backup email,Phone,Street,City,Postcode,Website", 3) {
		field := &node{tag: "input", id: slug(label), class: "field", mark: slug("field", label)}
		form.children = append(form.children, &node{tag: "div", class: "row", children: []*node{{tag: "label", text: label, children: []*node{field}}}})
	}
	bar := &node{tag: "div", class: "actions", units: true}
	for _, text := range g.some("Save,Save as draft,Save and close,Cancel,Export,Export all,Print,Share", 2) {
		bar.children = append(bar.children, &node{tag: "button", text: text, id: slug(text), class: "btn", mark: slug("button", text)})
	}
	links := &node{tag: "ul", units: true}
	for _, text := range g.some("Overview,Reports,Billing,Billing history,Team,Support", 2) {
		link := &node{tag: "a", text: text, attrs: `href="/` + slug(text) + `"`, class: "link", mark: slug("link", text)}
		links.children = append(links.children, &node{tag: "li", children: []*node{link}})
	}
	tags := [][]string{{"table", "tr", "td"}, {"ul", "li", "span"}, {"div", "div", "div"}}[g.IntN(3)]
	records := &node{tag: tags[0], id: "people", units: true}
	for _, name := range g.some("Ann Lee,Ann Low,Bo Chen,Cy Diaz,Di Evans,Ed Fox,Flo Gray,Gus Hill", 3) {
		controls := &node{tag: tags[2]}
		for _, text := range []string{"Edit", "Delete"} {
			controls.children = append(controls.children, &node{tag: "button", text: text, class: slug(text), mark: slug(text, name)})
		}
		cells := []*node{{tag: tags[2], text: name}, {tag: tags[2], text: []string{"Admin", "Member"}[g.IntN(2)]}, controls}
		records.children = append(records.children, &node{tag: tags[1], class: "person", children: cells})
	}
	page := &node{tag: "div"}
	for i, part := range []*node{form, bar, links, records} {
		heading := &node{tag: "h2", text: []string{"Details", "Actions", "See also", "People"}[i]}
		page.children = append(page.children, &node{tag: "section", children: []*node{heading, part}})
	}
	return page
}

// mutate applies one everyday change.
func (g generator) mutate(page *node) string {
	nodes := page.all()
	lists := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !n.units || len(n.children) < 2 })
	list := lists[g.IntN(len(lists))]
	at := g.IntN(len(list.children))
	change := []string{"rename", "wrap", "reorder", "restyle", "remove", "duplicate", "swap records", "replace record"}[g.IntN(8)]
	switch change {
	case "rename":
		names := map[string]string{"": ""}
		for _, n := range nodes {
			for _, name := range []*string{&n.id, &n.class} {
				if _, known := names[*name]; !known {
					names[*name] = fmt.Sprintf("css-%x", g.Uint32())
				}
				*name = names[*name]
			}
		}
	case "wrap":
		for _, n := range nodes {
			if (n.units || n.mark != "") && g.IntN(2) == 0 {
				*n = node{tag: "div", class: "wrapper", children: []*node{new(*n)}}
			}
		}
	case "reorder":
		for _, units := range [][]*node{list.children, page.children} {
			g.Shuffle(len(units), func(i, j int) { units[i], units[j] = units[j], units[i] })
		}
	case "restyle":
		page.style = fmt.Sprintf("margin:%dpx %dpx", g.IntN(200), g.IntN(300))
		style := fmt.Sprintf("font-size:%dpx;padding:%dpx;color:#%03x", 12+g.IntN(10), g.IntN(16), g.IntN(0x1000))
		for _, n := range nodes {
			if n.mark != "" {
				n.style = style
			}
		}
	case "remove":
		list.children = slices.Delete(list.children, at, at+1)
	case "duplicate":
		list.children = slices.Insert(list.children, at+g.IntN(2), list.children[at].clone())
	case "swap records", "replace record":
		for _, n := range lists {
			if last := len(n.children) - 1; len(n.children[0].children) == 3 {
				n.children[0], n.children[last] = n.children[last], n.children[0]
				if change == "replace record" {
					n.children[0].children[0].text = fmt.Sprintf("Guest %d", g.IntN(1000))
					for _, inner := range n.children[0].all() {
						inner.mark = ""
					}
				}
			}
		}
	}
	return change
}

func TestMutatedPages(t *testing.T) {
	var remaining, healed int
	for seed := range uint64(60) {
		g := generator{rand.New(rand.NewPCG(seed, 1))}
		page := g.page()
		prints := record(t, page.String())
		var changes []string
		for range 1 + g.IntN(4) {
			changes = append(changes, g.mutate(page))
		}
		left := map[string]int{"nav": 1}
		for _, n := range page.all() {
			if left[n.mark]++; n.mark != "" && left[n.mark] > 1 {
				n.mark = fmt.Sprint(n.mark, "+", left[n.mark])
			}
		}
		now, names := look(t, page.String())
		for mark, recorded := range prints {
			candidates := strategies.Match(recorded, now, click)
			best := first(candidates)
			found, _, _ := strings.Cut(names[best.Element.Ref], "+")
			switch {
			case best.Score >= 90 && (found != mark || left[mark] > 1):
				t.Errorf("seed %d, %q: @%s is healed wrongly:%s", seed, changes, mark, listing(candidates, names))
			case left[mark] != 1:
			case best.Score >= 90:
				remaining++
				healed++
			default:
				remaining++
				t.Logf("seed %d, %q: @%s is not healed:%s", seed, changes, mark, listing(candidates, names))
			}
		}
	}
	t.Logf("healed %d of %d", healed, remaining)
	if 100*healed < 98*remaining || remaining < 500 {
		t.Error("fewer than 98% of the remaining elements are healed")
	}
}
