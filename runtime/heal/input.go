package heal

// inputs lists the methods, of any receiver, that send input to a page. Those marked true type their first argument.
var inputs = map[string]bool{
	"Fill": true, "Type": true, "PressSequentially": true, "InsertText": true, "Accept": true,

	"Blur": false, "Check": false, "Clear": false, "Click": false, "Dblclick": false, "Dismiss": false,
	"DispatchEvent": false, "Down": false, "DragAndDrop": false, "DragTo": false, "Drop": false, "Focus": false,
	"Hover": false, "Move": false, "Press": false, "ScrollIntoViewIfNeeded": false, "SelectOption": false,
	"SelectText": false, "SetChecked": false, "SetFiles": false, "SetInputFiles": false, "Tap": false,
	"Uncheck": false, "Up": false, "Wheel": false,
}

// noteInput tells the engine of a call that does not go through it, if that call is input. The page may be nil.
func noteInput(page *pageShim, method string, args []any) {
	defer contain()
	types, isInput := inputs[method]
	if !isInput {
		return
	}
	if types && len(args) > 0 {
		page.test().state.Typed(as[string](args[0]))
	}
	if page != nil && page.state != nil {
		page.state.Acted()
	}
}
