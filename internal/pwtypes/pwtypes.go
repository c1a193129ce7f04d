// Package pwtypes recognises playwright-go in type-checked code, under either of its import paths.
package pwtypes

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// IsPackage reports whether path is an import path of playwright-go.
func IsPackage(path string) bool {
	return path == "github.com/mxschmitt/playwright-go" || path == "github.com/playwright-community/playwright-go"
}

// Declares reports whether playwright-go declares the object, which may be nil.
func Declares(object types.Object) bool {
	return object != nil && object.Pkg() != nil && IsPackage(object.Pkg().Path())
}

// Name returns the name of a playwright-go type, such as "Locator", and "" for any other type.
func Name(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && Declares(named.Obj()) {
		return named.Obj().Name()
	}
	return ""
}

// Method names the playwright-go method that is called, and the type that declares it, such as "Page" and "Click".
// It sees through types of the user's own that embed playwright-go's.
func Method(info *types.Info, call *ast.CallExpr) (receiver, method string, ok bool) {
	function, _ := typeutil.Callee(info, call).(*types.Func)
	if function == nil || !Declares(function) || function.Signature().Recv() == nil {
		return "", "", false
	}
	if receiver = Name(function.Signature().Recv().Type()); receiver == "" {
		receiver = declaringInterface(function)
	}
	return receiver, function.Name(), true
}

// declaringInterface serves export data that leaves an interface's methods without a named receiver.
func declaringInterface(method *types.Func) string {
	scope := method.Pkg().Scope()
	for _, name := range scope.Names() {
		if methods, ok := scope.Lookup(name).Type().Underlying().(*types.Interface); ok {
			for declared := range methods.ExplicitMethods() {
				if declared == method {
					return name
				}
			}
		}
	}
	return ""
}
