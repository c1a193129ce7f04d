package strategies

// A kind is what an element is to a user.
type kind int

const (
	kindContent kind = iota
	kindButton       // links too
	kindField
	kindToggle
	kindChoice
	kindUpload
	kindFrame
	kindHeading
	kindPicture
	kindLabel
)

func kindOf(e *Element) kind {
	switch {
	case e.Tag == "iframe" || e.Tag == "frame":
		return kindFrame
	case e.Tag == "input" && e.Type == "file":
		return kindUpload
	case e.Tag == "select":
		return kindChoice
	case e.Editable:
		return kindField
	}
	switch e.Role {
	case "button", "link", "tab", "menuitem", "option":
		return kindButton
	case "checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio":
		return kindToggle
	case "textbox", "searchbox", "spinbutton", "slider":
		return kindField
	case "heading":
		return kindHeading
	case "combobox", "listbox":
		if e.Tag != "input" {
			return kindChoice
		}
	}
	switch e.Tag {
	case "a", "button", "summary":
		return kindButton
	case "input", "textarea":
		return kindField
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return kindHeading
	case "img", "svg", "canvas", "video":
		return kindPicture
	case "label":
		return kindLabel
	}
	return kindContent
}

// holdsValue reports whether the kind is a form field of any sort.
func (k kind) holdsValue() bool {
	return k == kindField || k == kindToggle || k == kindChoice || k == kindUpload
}

func (k kind) isControl() bool { return k == kindButton || k.holdsValue() }

// serves reports whether a call could work on the element at all.
func serves(e *Element, need Need) bool {
	k := kindOf(e)
	switch need {
	case NeedClick:
		return e.Tag != "option"
	case NeedType:
		return k == kindField && e.Type != "hidden"
	case NeedCheck:
		return k == kindToggle
	case NeedSelect:
		return e.Tag == "select"
	case NeedUpload:
		return k == kindUpload
	case NeedFrame:
		return k == kindFrame
	}
	return true
}
