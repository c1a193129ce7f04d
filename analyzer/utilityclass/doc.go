// Package utilityclass reports classes that say how an element looks, and not what it is.
//
// A restyle changes them while the element stays:
//
//	page.Locator("button.px-4") // selector "button.px-4" depends on the styling class "px-4"
//
// It knows the families of Tailwind and Bootstrap. Classes that carry meaning or state,
// such as btn-primary, text-danger and hidden, are not reported.
package utilityclass
