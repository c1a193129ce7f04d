// Package pause reports a call of Pause that was left in.
//
// In a headed run it stops the test until somebody resumes it:
//
//	page.Pause() // Pause stops a headed run until somebody resumes it
//
// A call behind a condition, or in a function named for pausing or debugging, is taken as a debugging aid.
package pause
