package sidecar

import "github.com/healfix/healfix/strategies"

// A TestID names a test or subtest within a module.
type TestID struct {
	// Package is the test's folder as a slash path relative to the module root; "." for the root.
	Package string `json:"package"`
	// Test is empty for calls made outside any test.
	Test string `json:"test"`
}

// A Baseline is what one test's locators reached when it last passed.
type Baseline struct {
	TestID
	Entries []Entry `json:"entries"`
}

// An Entry is the record of one locator.
type Entry struct {
	// Locator is the chain's String.
	Locator string `json:"locator"`
	// Absent lists the calls whose last look found nothing, as the method and the
	// rank of the call site among this locator's sites in the test: "Count#2".
	Absent []string `json:"absent,omitempty"`
	// Prints has one item for each distinct element that the locator reached, in the order met.
	Prints []Print `json:"prints,omitempty"`
}

// A Print is one sighting of a locator's element, or of the first of a list.
type Print struct {
	// Calls lists the call sites that met this element, named as in Entry.Absent.
	Calls []string `json:"calls,omitempty"`
	strategies.Fingerprint
	// Anchors are the element's ancestors that the locator names, nearest first.
	Anchors []strategies.Element `json:"anchors,omitempty"`
	// Distant is set when the element lay below the first screen or in a scroll container, where it may be rendered lazily.
	Distant bool `json:"distant,omitempty"`
	// Canvases and Images count those of the page. Text in one that was already there is no heir of the element.
	Canvases int `json:"canvases,omitempty"`
	Images   int `json:"images,omitempty"`
	// Peers counts the page's elements of the same tag. A change prompts a fresh look for look-alikes.
	Peers int `json:"peers,omitempty"`
}
