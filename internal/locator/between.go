package locator

import "slices"

// Between returns the smallest fix that turns one chain into another; neither may be empty.
// It always replaces at least one link by at least one, so that it has a place in the source.
func Between(old, replacement Chain) Fix {
	spare := min(len(old), len(replacement)) - 1
	head, tail := 0, 0
	for head < spare && old[head].String() == replacement[head].String() {
		head++
	}
	for head+tail < spare && old[len(old)-1-tail].String() == replacement[len(replacement)-1-tail].String() {
		tail++
	}
	return Fix{From: head, To: len(old) - tail, Links: slices.Clone(replacement[head : len(replacement)-tail])}
}
