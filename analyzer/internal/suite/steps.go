package suite

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/healfix/healfix/analyzer/internal/flow"
	"github.com/healfix/healfix/internal/pwtypes"
)

// maxHelperDepth is how many helpers deep an effect is looked for.
const maxHelperDepth = 3

// A Step is a call that does something with the browser.
type Step struct {
	*ast.CallExpr
	// Action is the action that the call ends with, itself or in a helper, so that the page may still be changing.
	// It is nil if the call ends with a wait, or with anything that might be one.
	Action *Call
}

// StepBefore returns the last step that the cursor's function takes before it.
func (s *Suite) StepBefore(at inspector.Cursor) (Step, bool) {
	return s.lastStep(Function(at), at.Node(), 0)
}

// lastStep returns a function's last step: before a node, or at all if that is nil.
func (s *Suite) lastStep(function inspector.Cursor, before ast.Node, depth int) (Step, bool) {
	var calls []inspector.Cursor
	function.Inspect(nil, func(cursor inspector.Cursor) bool {
		switch node := cursor.Node().(type) {
		case *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt:
			return cursor == function
		case *ast.CallExpr:
			if before == nil || node.End() < before.End() {
				calls = append(calls, cursor)
			}
		}
		return true
	})
	// A call runs after those in its arguments, which end first.
	slices.SortFunc(calls, func(a, b inspector.Cursor) int { return int(b.Node().End() - a.Node().End()) })
	for _, cursor := range calls {
		if action, isStep := s.effect(cursor, depth); isStep {
			if inOtherBranch(cursor, function, before) {
				action = nil
			}
			return Step{cursor.Node().(*ast.CallExpr), action}, true
		}
	}
	return Step{}, false
}

// inOtherBranch reports whether a cursor lies in a branch that need not be taken on the way to a node.
func inOtherBranch(cursor, function inspector.Cursor, node ast.Node) bool {
	for ; cursor != function; cursor = cursor.Parent() {
		if isBranch(cursor) {
			if parent, ok := cursor.Parent().Node().(*ast.CaseClause); ok {
				return !encloses(parent, node)
			}
			return !encloses(cursor.Node(), node)
		}
	}
	return false
}

func encloses(outer, inner ast.Node) bool {
	return inner != nil && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

func (s *Suite) effect(cursor inspector.Cursor, depth int) (action *Call, isStep bool) {
	if call, ok := s.Call(cursor); ok {
		if call.Acts() {
			return &call, true
		}
		looks := slices.Contains(actors, call.Receiver) && call.Signature.Results().Len() > 1 && !call.Glances()
		return nil, call.Waits() || looks
	}
	call := cursor.Node().(*ast.CallExpr)
	for _, arg := range call.Args {
		if _, isClosure := arg.(*ast.FuncLit); isClosure {
			return nil, s.holdsCall(arg)
		}
	}
	if callee := typeutil.StaticCallee(s.info, call); callee != nil && depth < maxHelperDepth {
		if body, ok := s.bodies[callee.Origin()]; ok {
			last, isStep := s.lastStep(body, nil, depth+1)
			if last.Action != nil && s.Polls(last.Action.Cursor) {
				return nil, true
			}
			// A helper that only glances may do so in a loop, which is a wait.
			return last.Action, isStep || (s.holdsCall(body.Node()) && !isLocator(pwtypes.Name(s.info.TypeOf(call))))
		}
	}
	return nil, s.mayUseBrowser(call)
}

func isLocator(typeName string) bool { return typeName == "Locator" || typeName == "FrameLocator" }

// holdsCall reports whether a node holds a call that may use the browser.
func (s *Suite) holdsCall(node ast.Node) bool {
	for inner := range ast.Preorder(node) {
		if call, ok := inner.(*ast.CallExpr); ok && s.mayUseBrowser(call) {
			return true
		}
	}
	return false
}

// mayUseBrowser judges a call whose body is not at hand: it is of a playwright-go method or a function value,
// or takes one of playwright-go's objects, or goes to a package that uses it.
func (s *Suite) mayUseBrowser(call *ast.CallExpr) bool {
	if s.info.Types[call.Fun].IsType() {
		return false
	}
	if callee := flow.Object(s.info, call.Fun); callee == nil || s.Reaches(callee.Pkg()) {
		return true
	}
	if _, _, ok := pwtypes.Method(s.info, call); ok {
		return true
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		name := pwtypes.Name(s.info.TypeOf(arg))
		return isLocator(name) || slices.Contains(actors, name)
	})
}
