// Package getby reports an attribute selector that has a GetBy form with the same meaning.
//
//	page.Locator(`[data-testid="save"]`) // selector `[data-testid="save"]` has a native form: GetByTestId("save")
//
// It knows data-testid, placeholder and alt, where the attribute is the whole selector. GetByRole and GetByLabel
// match more than [role] and [aria-label] do, and GetByTitle is no sturdier than [title], so those are left alone.
// So is data-testid in a module that calls SetTestIdAttribute.
//
// The fix needs the selector to be a literal in the call.
package getby
