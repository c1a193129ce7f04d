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
	Href        string            `json:"href,omitempty"` // without origin or query
	Classes     []string          `json:"classes,omitempty"`
	Data        map[string]string `json:"data,omitempty"` // data-* attributes, by full name

	// Path is the absolute XPath, with an index on every step.
	Path string `json:"path,omitempty"`
	// Record is the text that tells the element's row, list item or card from its siblings.
	Record string `json:"record,omitempty"`
	// Heading is the heading, legend or name of the section, form or dialog that holds the element.
	Heading string `json:"heading,omitempty"`

	Box      Box  `json:"box,omitzero"`
	Hidden   bool `json:"hidden,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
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
}

// A Fingerprint is an element as a passing test met it.
type Fingerprint struct {
	Page       Page      `json:"page"`
	Element    Element   `json:"element"`
	LookAlikes []Element `json:"lookAlikes,omitempty"`
}

// A Snapshot is a document as it is now, with its elements in document order.
type Snapshot struct {
	Page     Page
	Elements []Element
}
