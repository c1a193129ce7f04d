// Package oneshot reports a read that is asserted on straight after an action.
//
// The page may not have changed yet. A read looks once, where an assertion tries until it holds:
//
//	add.Click()
//	n, err := rows.Count() // Count looks once, straight after Click; use the retrying ToHaveCount
//	assert.Equal(t, 3, n)
//
// So is a helper that asserts on IsVisible, Count or the like without having waited for anything.
//
// A read is not reported after a wait or a page load, in code that polls, where it only chooses a branch,
// or where it reads back what Fill or Check has set. Helpers of the same package are seen through;
// any other helper is taken to wait. A wait for something that was there before the action counts too,
// although it waits for nothing.
package oneshot
