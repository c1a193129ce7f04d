package engine

import (
	"reflect"
	"strings"

	"github.com/healfix/healfix/strategies"
)

// A kind is what a call does with its locator.
type kind struct {
	need strategies.Need
	// acts is unset for checks: reads, waits and assertions.
	acts bool
	// waits is unset for a call that takes the page as it is.
	waits bool
	// list is set when the locator stands for all its matches.
	list bool
	// absence is set when finding nothing can satisfy the call, or the call is negated.
	absence   bool
	readsText bool
	// types is set when the first argument is typed into the page, and activates when the call may open a layer.
	types, activates bool
	// What Playwright waits for: pointer means a still element that nothing covers.
	visible, enabled, pointer bool
}

var kinds = func() map[string]kind {
	all := map[string]kind{}
	add := func(k kind, methods string) {
		for _, method := range strings.Fields(methods) {
			all[method] = k
		}
	}
	pointing := kind{need: strategies.NeedClick, acts: true, waits: true, activates: true, visible: true, enabled: true, pointer: true}
	add(pointing, "Click Dblclick Tap")
	pointing.need = strategies.NeedCheck
	add(pointing, "Check Uncheck SetChecked")
	pointing.need, pointing.enabled = strategies.NeedClick, false
	add(pointing, "Hover DragTo DragAndDrop DragTarget Drop")
	add(kind{need: strategies.NeedType, acts: true, waits: true, types: true, activates: true, visible: true, enabled: true}, "Fill Clear")
	add(kind{need: strategies.NeedType, acts: true, waits: true, types: true, activates: true}, "Type PressSequentially")
	add(kind{need: strategies.NeedSelect, acts: true, waits: true, activates: true, visible: true, enabled: true}, "SelectOption")
	add(kind{need: strategies.NeedUpload, acts: true, waits: true, activates: true}, "SetInputFiles")
	add(kind{need: strategies.NeedClick, acts: true, waits: true, activates: true}, "Press DispatchEvent Focus Blur")
	add(kind{acts: true, waits: true, visible: true}, "ScrollIntoViewIfNeeded SelectText")

	add(kind{waits: true}, "GetAttribute BoundingBox ElementHandle IsChecked IsDisabled IsEditable IsEnabled")
	add(kind{waits: true, visible: true}, "WaitFor WaitForSelector Screenshot ToBeVisible ToBeInViewport")
	add(kind{waits: true, readsText: true}, `TextContent InnerText InnerHTML InputValue AriaSnapshot Evaluate EvaluateHandle WaitForFunction
		ToHaveText ToContainText ToHaveValue ToHaveValues ToBeEmpty ToHaveAccessibleName ToMatchAriaSnapshot ToHaveJSProperty`)
	add(kind{waits: true, list: true}, "ToHaveCount")
	add(kind{waits: true, absence: true}, "ToBeHidden")

	add(kind{visible: true}, "IsVisible")
	add(kind{absence: true}, "IsHidden")
	add(kind{}, "QuerySelector")
	add(kind{readsText: true}, "EvalOnSelector")
	add(kind{list: true}, "Count All ElementHandles QuerySelectorAll")
	add(kind{list: true, readsText: true}, "AllTextContents AllInnerTexts EvaluateAll EvalOnSelectorAll")
	add(kind{need: strategies.NeedFrame}, frameMethod)
	return all
}()

// kindOf is false for a method that the engine knows nothing of, and so leaves alone.
func kindOf(call Call) (kind, bool) {
	k, known := kinds[call.Method]
	if !strings.HasPrefix(call.Method, "To") {
		switch call.Options["State"] {
		case "hidden", "detached":
			k.absence = true
		case "attached":
			k.visible = false
		}
		if call.Options["Force"] == true {
			k.visible, k.enabled, k.pointer = false, false, false
		}
		return k, known
	}

	k.waits = true
	k.absence = k.absence || call.Options["Visible"] == false || call.Options["Attached"] == false
	if len(call.Args) > 0 {
		expected := reflect.ValueOf(call.Args[0])
		if expected.Kind() == reflect.Slice && call.Method != "ToHaveValues" {
			k.list, k.absence = true, expected.Len() == 0
		}
		k.absence = k.absence || call.Method == "ToHaveCount" && call.Args[0] == 0
	}
	// Two negations ask for presence.
	k.absence = k.absence != call.Negated
	return k, true
}

// expectedAttribute names the attribute whose value the call reads or checks, if any.
func expectedAttribute(call Call) string {
	switch call.Method {
	case "ToHaveId":
		return "id"
	case "ToHaveClass", "ToContainClass":
		return "class"
	case "GetAttribute", "ToHaveAttribute":
		name, _ := call.Args[0].(string)
		return name
	}
	return ""
}

// foundNothing reports whether a call's result is the one that a missing element gives.
func foundNothing(call Call, result any) bool {
	switch call.Method {
	case "IsVisible":
		return result == false
	case "Count":
		return result == 0
	}
	return false
}
