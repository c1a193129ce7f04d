package sidecar

import (
	"maps"
	"os"
	"slices"
	"testing"
)

func clone(t *testing.T, s *Store) *Store {
	other := newStore(t)
	must(t, os.CopyFS(other.Dir, os.DirFS(s.Dir)))
	return other
}

func committed(t *testing.T) *Store {
	s := newStore(t)
	for _, test := range []string{"TestA", "TestB", "TestBoth", "TestIdle"} {
		must(t, s.SaveBaseline(baseline(id(test), "#m-committed")))
	}
	return s
}

// pass records a test as a shard would, with a screenshot.
func pass(t *testing.T, s *Store, test, selector string) {
	must(t, s.SaveBaseline(baseline(id(test), selector)))
	run, event := s.NewLog(nil).Begin(id(test)), heal(selector)
	event.After = &Shot{File: get(s.SaveShot(test, []byte(selector)))(t)}
	must(t, run.Event(event))
	must(t, run.End(PassedByHealing, nil))
}

func wantBaselines(t *testing.T, s *Store, want map[string]string) {
	t.Helper()
	for test, selector := range want {
		if got := get(s.Baseline(id(test)))(t).Entries[0].Locator; got != chain(selector).String() {
			t.Errorf("%s has %s, want %s", test, got, selector)
		}
	}
}

func TestMergeIsTheSameInAnyOrder(t *testing.T) {
	base := committed(t)
	a, b, c := clone(t, base), clone(t, base), clone(t, base)
	pass(t, a, "TestA", "#a")
	pass(t, a, "TestBoth", "#z-earlier")
	pass(t, b, "TestB", "#z")
	pass(t, b, "TestBoth", "#a-later")
	pass(t, c, "TestNew", "#new")
	play(t, c.NewLog(nil), "TestA", Failed)
	must(t, a.Decide(Decision{Locator: "disputed", Element: button("Save"), Approved: true}))
	must(t, b.Decide(Decision{Locator: "disputed", Element: button("Save")}))
	must(t, c.Decide(Decision{Locator: "agreed", Element: button("Save"), Approved: true}))
	for file, text := range tree(t, b) {
		if file[:4] == "base" {
			overwrite(t, b, file, asOnWindows(text))
		}
	}

	want := clone(t, base)
	merged := get(want.Merge([]*Store{a, b, c}))(t)
	if merged.Baselines != 4 || merged.Decisions != 2 || merged.Logs != 6 || merged.Shots != 4 || !slices.Equal(merged.Disputed, []string{"disputed"}) {
		t.Errorf("merged %+v", merged)
	}
	wantBaselines(t, want, map[string]string{"TestA": "#a", "TestB": "#z", "TestBoth": "#a-later", "TestNew": "#new", "TestIdle": "#m-committed"})
	wantLatest(t, want, "TestA:failed[] TestB:passed by healing[#z] TestBoth:passed by healing[#a-later] TestNew:passed by healing[#new]")
	if got := content(t, want, shotPath("TestBoth")); got != "#a-later" {
		t.Errorf("the screenshot is that of %s", got)
	}
	if decisions := get(want.Decisions())(t); !decisions[0].Approved || decisions[1].Approved {
		t.Errorf("decisions: %+v", decisions)
	}

	for _, order := range [][]*Store{{a, c, b}, {b, a, c}, {b, c, a}, {c, a, b}, {c, b, a}} {
		atOnce, oneByOne, intoNothing := clone(t, base), clone(t, base), newStore(t)
		get(atOnce.Merge(order))(t)
		get(intoNothing.Merge(order))(t)
		for _, shard := range order {
			get(oneByOne.Merge([]*Store{shard}))(t)
		}
		for name, got := range map[string]*Store{"at once": atOnce, "one by one": oneByOne, "into nothing": intoNothing} {
			if !maps.Equal(tree(t, got), tree(t, want)) {
				t.Errorf("merging %s in another order gives another sidecar", name)
			}
		}
	}
	if again := get(want.Merge([]*Store{c, b, a}))(t); again.Baselines+again.Decisions+again.Logs+again.Shots != 0 {
		t.Errorf("a second merge changed %+v", again)
	}
}

func TestMergeKeepsABaselineThatNoShardRan(t *testing.T) {
	s := committed(t)
	shard := clone(t, s)
	pass(t, shard, "TestA", "#a")
	must(t, s.SaveBaseline(baseline(id("TestIdle"), "#a-pulled-since")))
	get(s.Merge([]*Store{shard}))(t)
	wantBaselines(t, s, map[string]string{"TestA": "#a", "TestIdle": "#a-pulled-since"})
}

func TestMergeWithoutLogsTakesTheChangedCopyOrAsks(t *testing.T) {
	base := committed(t)
	a, b, rival := clone(t, base), clone(t, base), clone(t, base)
	must(t, a.SaveBaseline(baseline(id("TestA"), "#a")))
	must(t, b.SaveBaseline(baseline(id("TestB"), "#z")))
	must(t, rival.SaveBaseline(baseline(id("TestA"), "#rival")))
	for _, order := range [][]*Store{{a, b}, {b, a}} {
		s := clone(t, base)
		_, err := s.Merge(append(order, rival))
		wantError(t, err, "no log shows where its test passed last")
		get(s.Merge(order))(t)
		wantBaselines(t, s, map[string]string{"TestA": "#a", "TestB": "#z"})
	}
}

func TestMergeWritesNothingIfAShardIsUnsound(t *testing.T) {
	s := committed(t)
	good, bad, before := clone(t, s), clone(t, s), tree(t, s)
	pass(t, good, "TestA", "#a")
	overwrite(t, bad, baselinePath(id("TestB")), "{")
	_, err := s.Merge([]*Store{good, bad})
	wantError(t, err, bad.Dir, "cut short")
	_, err = OpenShard(newStore(t).Root)
	wantError(t, err, "is not a sidecar")
	if !maps.Equal(tree(t, s), before) {
		t.Error("the sidecar changed")
	}
}
