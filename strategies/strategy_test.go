package strategies_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/healfix/healfix/strategies"
)

func button(ref int, id, text string) strategies.Element {
	return strategies.Element{
		Ref: ref, Tag: "button", Role: "button", ID: id, Name: text, Text: text, Classes: []string{"toolbar-action"},
		Path: fmt.Sprintf("/html[1]/body[1]/button[%d]", ref), Box: strategies.Box{X: 100 * ref, Y: 40, W: 80, H: 30},
	}
}

func ExampleMatch() {
	recorded := strategies.Fingerprint{Element: button(1, "save", "Save"), LookAlikes: []strategies.Element{button(2, "draft", "Save as draft")}, Sole: true}
	query := strategies.Query{Need: strategies.NeedClick}

	renamed := strategies.Snapshot{Elements: []strategies.Element{button(1, "submit", "Save"), button(2, "draft", "Save as draft")}}
	best := strategies.Match(recorded, renamed, query)[0]
	fmt.Println(best.Element.ID, best.Score >= 90)

	removed := strategies.Snapshot{Elements: []strategies.Element{button(1, "draft", "Save as draft")}}
	best = strategies.Match(recorded, removed, query)[0]
	fmt.Println(best.Score >= 70, best.Reasons[0])
	// Output:
	// submit true
	// false button#draft "Save as draft" stood beside the recorded element, and is another one
}

func TestOnlySelectedStrategiesHaveAShare(t *testing.T) {
	recorded := strategies.Fingerprint{Element: button(1, "save", "Save")}
	now := strategies.Snapshot{Elements: []strategies.Element{button(1, "save", "Save")}}
	for _, names := range [][]string{{"semantic"}, {"text"}, {"attribute"}, {"structural"}, {"visual"}, {"text", "visual"}} {
		chosen, err := strategies.Named(names)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		var total float64
		for _, share := range strategies.Match(recorded, now, strategies.Query{Strategies: chosen})[0].Shares {
			got, total = append(got, share.Strategy), total+share.Weight
			if share.Reason == "" || share.Score < 75 {
				t.Errorf("share of an unchanged element = %+v", share)
			}
		}
		if !slices.Equal(got, names) || math.Abs(total-1) > 1e-9 {
			t.Errorf("shares of %q are %q, and weigh %v", names, got, total)
		}
	}
	if _, err := strategies.Named([]string{"visuel"}); err == nil || !strings.Contains(err.Error(), `"visuel"; the strategies are semantic`) {
		t.Errorf("error = %v", err)
	}
}

// byEvent knows buttons by their analytics event.
type byEvent struct{}

func (byEvent) Name() string { return "event" }

func (byEvent) Compare(recorded, candidate *strategies.Element) (float64, string, bool) {
	if recorded.Title == candidate.Title {
		return 1, "same event", true
	}
	return 0, "other event", candidate.Title != ""
}

func TestCustomStrategyDecidesButCannotOverruleMeaning(t *testing.T) {
	tracked := func(ref int, text, event string) strategies.Element {
		e := button(ref, "", text)
		e.Title = event
		return e
	}
	all, _ := strategies.Named(nil)
	custom := strategies.Query{Need: strategies.NeedClick, Strategies: append(all, byEvent{})}
	recorded := strategies.Fingerprint{Element: tracked(1, "Enable", "a")}

	twins := strategies.Snapshot{Elements: []strategies.Element{tracked(1, "Enable", "b"), tracked(2, "Enable", "a")}}
	if best := strategies.Match(recorded, twins, strategies.Query{})[0]; best.Doubt != strategies.DoubtAmbiguous {
		t.Errorf("without the strategy: %d, %q", best.Score, best.Reasons)
	}
	if best := strategies.Match(recorded, twins, custom)[0]; best.Element.Ref != 2 || best.Score < 90 || !slices.Contains(best.Reasons, "event: same event") {
		t.Errorf("with it: element %d, %d, %q", best.Element.Ref, best.Score, best.Reasons)
	}
	opposite := strategies.Snapshot{Elements: []strategies.Element{tracked(1, "Disable", "a")}}
	if best := strategies.Match(recorded, opposite, custom)[0]; best.Doubt != strategies.DoubtMeaning || best.Score >= 70 {
		t.Errorf("the opposite: %d, %q", best.Score, best.Reasons)
	}
}

func TestExpectedValueHasNoSay(t *testing.T) {
	amount := func(text string) strategies.Element {
		return strategies.Element{Ref: 1, Tag: "span", Text: text, Caption: "Total", Box: strategies.Box{W: 10 * len(text), H: 20}}
	}
	evidence := func(text string) strategies.Evidence {
		now := strategies.Snapshot{Elements: []strategies.Element{amount(text)}}
		return strategies.Match(strategies.Fingerprint{Element: amount("€42")}, now, strategies.Query{ReadsText: true})[0].Evidence
	}
	if same, other := evidence("€42"), evidence("€1,900"); same != other {
		t.Errorf("evidence with the old value %v, with another %v", same, other)
	}
}
