// Package rewrite holds the checks that report what test runs have recorded in the sidecar.
//
// They use healfix's own edit planner, and have it load the packages that share source with the one being checked.
// So they say what healfix diff says, also where a selector is written in another package. They know only what
// the latest run of each test saw, and are silent about a locator that has been edited since.
//
// # healed
//
// reports a locator that is broken, and was healed in a test that passed.
//
//	page.Locator("#save").Click() // locator Locator("#save") was healed with score 97; use Locator("#publish")
//
// The fix is the one that healfix apply makes. There is none where its edits lie in another package, or where
// the source cannot take it, and the message then says why.
//
// # review
//
// reports a broken locator with a candidate that a person has to judge.
//
//	page.GetByText("Send").Click() // locator GetByText("Send") is broken, and its replacement waits for review: the score is 81
//
// It has no fix. Approve or reject the candidate with healfix review.
//
// # drifted
//
// reports a locator that still matches, but another element than the recorded one.
//
//	page.Locator("li:nth-child(2)").Click() // locator Locator("li:nth-child(2)") now matches another element than the recorded one
//
// It has no fix, because the test may mean the position and not the element.
//
// # staleabsence
//
// reports a check for absence whose locator is broken, so that it cannot fail.
//
//	expect.Locator(page.Locator("#dialog")).ToBeHidden() // absence check on Locator("#dialog") passes on nothing, as that locator is broken
//
// Where a heal shows what the locator has become and the source can take that, the healed check reports it with a fix instead.
package rewrite
