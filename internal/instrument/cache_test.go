package instrument

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func TestCache(t *testing.T) {
	c, input := cache(t.TempDir()), filepath.Join(t.TempDir(), "input")
	builds := 0
	get := func() string {
		t.Helper()
		dir, err := c.get("key", []string{input}, func() (tree, error) {
			builds++
			data, err := os.ReadFile(input)
			return tree{"a/b": data}, err
		})
		if err != nil {
			t.Fatal(err)
		}
		return dir
	}
	set := func(text string) {
		if err := os.WriteFile(input, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	set("one")
	first := get()
	if again := get(); again != first || builds != 1 {
		t.Errorf("unchanged input: %s then %s, in %d builds", first, again, builds)
	}
	if err := os.Chtimes(first, time.Time{}, time.Now().Add(-2*staleAfter)); err != nil {
		t.Fatal(err)
	}
	set("other")
	second := get()
	if data, err := os.ReadFile(filepath.Join(second, "a", "b")); err != nil || string(data) != "other" {
		t.Errorf("changed input: %q, %v", data, err)
	}
	if _, err := os.Stat(first); err == nil {
		t.Error("the stale tree is still there")
	}
	if err := os.RemoveAll(second); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(get()); err != nil {
		t.Errorf("a removed tree was not made again: %v", err)
	}
}

func TestCacheFilledConcurrently(t *testing.T) {
	c := cache(t.TempDir())
	var all sync.WaitGroup
	for range 16 {
		all.Go(func() {
			dir, err := c.get("key", nil, func() (tree, error) { return tree{"a": {1}, "z": {2}}, nil })
			if entries, _ := os.ReadDir(dir); err != nil || len(entries) != 2 {
				t.Errorf("%d files, %v", len(entries), err)
			}
		})
	}
	all.Wait()
}
