package main

import (
	"slices"
	"testing"

	"github.com/healfix/healfix/strategies"
)

func TestRemoveFollowsTheRefusalTest(t *testing.T) {
	got := remove([]record{
		{XPath: "/div[1]", Text: "One Two Ten"},
		{XPath: "/div[1]/li[1]", Text: "One"},
		{XPath: "/div[1]/li[1]/a[1]", Text: "One"},
		{XPath: "/div[1]/li[10]/a[1]", Text: "Ten"},
		{XPath: "/div[1]/p[2]", Text: "Two"},
	}, "/div[1]/li[1]")
	want := []record{{XPath: "/div[1]", Text: " Two Ten"}, {XPath: "/div[1]/li[9]/a[1]", Text: "Ten"}, {XPath: "/div[1]/p[2]", Text: "Two"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestFitLearnsFromOtherSitesOnly(t *testing.T) {
	var misled strategies.Evidence
	misled.Clues[strategies.CluePosition] = 1
	samples := slices.Repeat([]sample{{site: "a", candidates: []strategies.Evidence{misled}, right: []bool{false}, weight: 1}}, 5)
	if got := fit(samples, "b")[strategies.CluePosition]; got >= start[strategies.CluePosition] {
		t.Errorf("a misleading clue weighs %v", got)
	}
	if got := fit(samples, "a"); got != start {
		t.Errorf("the site that was left out moved the weights to %v", got)
	}
}
