// Package directive reports a //healvet:ignore comment that silences nothing because it is faulty.
//
// The comment needs the names of checks, separated by commas, and a reason:
//
//	//healvet:ignore sleep // this directive is faulty: it needs the checks and a reason
//
// After code it covers its line. On a line of its own it covers the statement or declaration
// that follows, and above the package clause the whole file.
package directive
