package strategies

import (
	"cmp"
	"fmt"
)

// Summary names the element for a person, such as: button "Delete" in "Green tea".
func (e Element) Summary() string {
	text := cmp.Or(e.Role, e.Tag, "text")
	if name := cmp.Or(e.Name, e.Label, e.Text, e.Placeholder); name != "" {
		text += fmt.Sprintf(" %.80q", name)
	}
	if place := cmp.Or(e.Record, e.Heading); place != "" {
		text += fmt.Sprintf(" in %.60q", place)
	}
	return text
}
