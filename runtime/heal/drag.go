package heal

import (
	"time"

	"github.com/mxschmitt/playwright-go"
)

// A drag has two locators. The engine gets the target as a call of its own, made while it sends the source's.

func (w *locatorShim) DragTo(target playwright.Locator, options ...playwright.LocatorDragToOptions) error {
	_, err := w.do(call{method: "DragTo", options: options}, func(source playwright.Locator, budget time.Duration) (any, error) {
		drag := func(target playwright.Locator, limit time.Duration) (any, error) {
			return nil, source.DragTo(target, limited(options, limit)...)
		}
		if shim, ok := target.(*locatorShim); ok {
			return shim.do(dragTarget(options, budget), drag)
		}
		return drag(target, budget)
	})
	return err
}

func (w *pageShim) DragAndDrop(source, target string, options ...playwright.PageDragAndDropOptions) error {
	return dragAndDrop(w.root(), source, target, options, w.rawPage.DragAndDrop)
}

func (w *frameShim) DragAndDrop(source, target string, options ...playwright.FrameDragAndDropOptions) error {
	return dragAndDrop(w.root(), source, target, options, w.rawFrame.DragAndDrop)
}

func dragAndDrop[O any](root target, source, target string, options []O, drag func(string, string, ...O) error) error {
	_, err := root.doSelector(source, call{method: "DragAndDrop", options: options}, func(source string, budget time.Duration) (any, error) {
		return root.doSelector(target, dragTarget(options, budget), func(target string, limit time.Duration) (any, error) {
			return nil, drag(source, target, limited(options, limit)...)
		})
	})
	return err
}

func dragTarget(options any, budget time.Duration) call {
	return call{method: "DragTarget", options: options, budget: budget}
}
