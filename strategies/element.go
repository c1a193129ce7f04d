// Package strategies finds a recorded element again among the elements of a changed page,
// or explains why none will do. It is pure: facts in, ranked candidates out.
package strategies

// An Element is what the page script reports of one element. An empty field is missing evidence.
type Element struct {
	// Ref names the live element within its document, and Parent its parent (0 for none). Neither is stored.
	Ref    int `json:"-"`
	Parent int `json:"-"`

	Tag         string            `json:"tag"`
	Role        string            `json:"role,omitempty"`
	Name        string            `json:"name,omitempty"` // the accessible name
	Label       string            `json:"label,omitempty"`
	Text        string            `json:"text,omitempty"`
	Placeholder string            `json:"placeholder,omitempty"`
	Title       string            `json:"title,omitempty"`
	Alt         string            `json:"alt,omitempty"`
	ID          string            `json:"id,omitempty"`
	TestID      string            `json:"testId,omitempty"`
	Field       string            `json:"field,omitempty"` // the name attribute
	Type        string            `json:"type,omitempty"`
	Href        string            `json:"href,omitempty"` // without the query; with a host only if it is another site's
	Src         string            `json:"src,omitempty"`  // likewise
	Classes     []string          `json:"classes,omitempty"`
	Data        map[string]string `json:"data,omitempty"` // data-* attributes, by full name
	// Icon holds the classes, symbol or file name of the picture in an element that has no text.
	Icon string `json:"icon,omitempty"`

	// Path is the absolute XPath, with an index on every step. A shadow root is the step #shadow-root.
	Path string `json:"path,omitempty"`
	// Caption is the text that introduces a field or value which has no label.
	Caption string `json:"caption,omitempty"`
	// Near is the text just before and just after the element, with "|" between.
	Near string `json:"near,omitempty"`
	// Record is the other text of the element's row, list item or card, with " | " between its cells.
	Record string `json:"record,omitempty"`
	// Listed is set when the markup declares that record to be one; otherwise it only looks repeated.
	Listed bool `json:"listed,omitempty"`
	// Heading is the heading, legend or name of the section, form or dialog that holds the element.
	Heading string `json:"heading,omitempty"`
	// Within lists the landmarks and ids around the element, nearest first: "#login", "form", "main".
	Within []string `json:"within,omitempty"`

	Box        Box    `json:"box,omitzero"`
	Color      string `json:"color,omitempty"`
	Background string `json:"background,omitempty"`
	Font       string `json:"font,omitempty"` // size and weight

	// Group is set when the element holds several things, so that its text is content and not a name.
	Group bool `json:"group,omitempty"`
	// Item is set when the element is itself a row, list item or card.
	Item bool `json:"item,omitempty"`
	// States lists the ARIA states that are on: busy, current, expanded, invalid, pressed, selected.
	States    []string `json:"states,omitempty"`
	Editable  bool     `json:"editable,omitempty"`  // contenteditable
	Clickable bool     `json:"clickable,omitempty"` // by its handler, tab index or cursor
	Hidden    bool     `json:"hidden,omitempty"`
	Disabled  bool     `json:"disabled,omitempty"`
}

// A Box is a rectangle in CSS pixels, relative to the document.
type Box struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

// A Page tells one page of an app from another.
type Page struct {
	// Path is the URL's path and hash route, with ids replaced by "*". It has no host, port or query.
	Path     string   `json:"path,omitempty"`
	Title    string   `json:"title,omitempty"`
	Headings []string `json:"headings,omitempty"`
	// Controls names the first few fields and buttons of the page's own content.
	Controls []string `json:"controls,omitempty"`
	// Password is set when that content asks for one.
	Password bool `json:"password,omitempty"`
}

// A Fingerprint is an element as a passing test met it.
type Fingerprint struct {
	Page       Page      `json:"page"`
	Element    Element   `json:"element"`
	LookAlikes []Element `json:"lookAlikes,omitempty"`
	// Sole is set when nothing else of its kind on the page was worded like the element.
	Sole bool `json:"sole,omitempty"`
}

// A Snapshot is a document as it is now, with its elements in document order.
type Snapshot struct {
	Page     Page
	Elements []Element
}
