package sidecar

import (
	"encoding/json"
	"errors"

	"github.com/healfix/healfix/internal/locator"
)

// A useTable holds a test's uses with each site, stack and locator written once.
// Its numbers are indexes into those lists.
type useTable struct {
	Sites  []locator.Site `json:"sites"`
	Stacks [][]int        `json:"stacks"`
	// Locators have no stacks of their own.
	Locators []locator.Chain `json:"locators"`
	Calls    []useRow        `json:"calls"`
}

type useRow struct {
	Call    string `json:"call"`
	Stack   int    `json:"stack"`
	Locator int    `json:"locator"`
	// Links has the stack of each link, in the order of mapStacks.
	Links []int  `json:"links"`
	Page  string `json:"page,omitempty"`
	Found bool   `json:"found,omitempty"`
}

// intern returns the index of an item in a list, adding it if its key is new.
func intern[K comparable, T any](list *[]T, index map[K]int, key K, item T) int {
	i, known := index[key]
	if !known {
		i = len(*list)
		index[key], *list = i, append(*list, item)
	}
	return i
}

func jsonKey(value any) string {
	key, _ := json.Marshal(value) // plain fields always encode
	return string(key)
}

// packUses keeps the order of the uses, and drops exact repeats.
func packUses(uses []Use, source *sources) *useTable {
	table := &useTable{}
	sites, stacks, chains, rows := map[locator.Site]int{}, map[string]int{}, map[string]int{}, map[string]int{}
	addStack := func(stack locator.Stack) int {
		indexes := make([]int, len(stack))
		for i, site := range stack {
			indexes[i] = intern(&table.Sites, sites, site, site)
		}
		return intern(&table.Stacks, stacks, jsonKey(indexes), indexes)
	}
	for _, use := range uses {
		row := useRow{Call: use.Call, Stack: addStack(use.Stack), Page: use.Page, Found: use.Found}
		chain := mapStacks(use.Locator, func(stack locator.Stack) locator.Stack {
			row.Links = append(row.Links, addStack(stack))
			return nil
		})
		row.Locator = intern(&table.Locators, chains, jsonKey(chain), chain)
		intern(&table.Calls, rows, jsonKey(row), row)
	}
	table.Sites = source.stack(table.Sites)
	return table
}

func (t *useTable) unpack() ([]Use, error) {
	sound := true
	stacks := make([]locator.Stack, len(t.Stacks))
	for i, indexes := range t.Stacks {
		for _, index := range indexes {
			stacks[i] = append(stacks[i], itemAt(t.Sites, index, &sound))
		}
	}
	uses := make([]Use, len(t.Calls))
	for i := 0; i < len(uses) && sound; i++ {
		row, link := t.Calls[i], -1
		chain := mapStacks(itemAt(t.Locators, row.Locator, &sound), func(locator.Stack) locator.Stack {
			link++
			return itemAt(stacks, itemAt(row.Links, link, &sound), &sound)
		})
		uses[i] = Use{Call: row.Call, Stack: itemAt(stacks, row.Stack, &sound), Locator: chain, Page: row.Page, Found: row.Found}
	}
	if !sound {
		return nil, errors.New("a use refers to a site, stack or locator that is not listed")
	}
	return uses, nil
}

// itemAt clears sound if the list has no such index.
func itemAt[T any](list []T, index int, sound *bool) (item T) {
	if index < 0 || index >= len(list) {
		*sound = false
		return item
	}
	return list[index]
}
