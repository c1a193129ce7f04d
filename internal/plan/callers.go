package plan

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/edge"
)

// An activation says how a function was entered: by a call that the tracer has stepped into, or by a recorded stack.
type activation struct {
	function, call node
	caller         *activation
	stack          []*frame
}

// parameter follows a parameter or receiver to the argument that this very call gave it.
func (t *tracer) parameter(name node, parameter *types.Var, in *activation, p *path) *term {
	function := functionAround(name)
	if !function.Valid() || parameter.Kind() == types.ResultVar {
		return nil
	}
	t.particular++
	from := func(calls []node, caller *activation) *term {
		var terms []*term
		for _, call := range calls {
			terms = append(terms, t.argument(call, function, parameter, caller, p))
		}
		return oneOf(terms...)
	}
	for ; in != nil && in.call.Valid(); in = in.caller {
		if in.function == function {
			return from([]node{in.call}, in.caller)
		}
	}
	for i := 0; in != nil && i+1 < len(in.stack); i++ {
		if !t.runs(in.stack[i], function) {
			continue
		}
		caller := in.stack[i+1]
		if caller.file == nil && !caller.gone {
			return computed(name)
		}
		calls := slices.DeleteFunc(caller.calls(), func(call node) bool { return !t.mayCall(call, function) })
		if len(calls) > 0 || caller.edited || caller.gone {
			return from(calls, &activation{stack: in.stack[i+1:]})
		}
	}
	// The stack does not tell, as on the goroutine of a polling helper, or in a closure that outlived its maker.
	calls := t.callsOf(function)
	own := slices.DeleteFunc(slices.Clone(calls), func(call node) bool {
		return !t.test.Valid() || !t.reachableFrom(t.test)[enclosing(call, (*ast.FuncDecl)(nil))]
	})
	return oneOf(t.once(name, func() *term {
		if len(own) > 0 {
			return from(own, in)
		}
		return guess(from(calls, in))
	}), t.unknown(name, in, p))
}

// runs reports whether a frame lies in a function.
func (s *source) runs(f *frame, function node) bool {
	return f.file == s.fileOf(function) && slices.ContainsFunc(f.lines, func(line int) bool {
		return f.file.line(function.Node().Pos()) <= line && line <= f.file.line(function.Node().End())
	})
}

// mayCall reports whether a call can enter a function: by name, through an interface, or through a function value.
func (s *source) mayCall(call, function node) bool {
	if known, ok := s.bodyOf(call); ok {
		return known == function
	}
	if callee, ok := s.callee(call).(*types.Func); ok {
		declaration, ok := function.Node().(*ast.FuncDecl)
		receiver := callee.Signature().Recv()
		return ok && declaration.Recv != nil && declaration.Name.Name == callee.Name() && receiver != nil && types.IsInterface(receiver.Type())
	}
	called := s.signatureCalled(call)
	// Types are compared as text, because each variant of a package has its own.
	return called != nil && slices.EqualFunc(slices.Collect(called.Params().Variables()), slices.Collect(s.signatureOf(function).Params().Variables()),
		func(a, b *types.Var) bool { return a.Type().String() == b.Type().String() })
}

// entered returns the loaded functions that a call may run.
func (s *source) entered(call node) (functions []node) {
	if function, ok := s.bodyOf(call); ok {
		return []node{function}
	}
	callee := s.callee(call)
	if _, declared := callee.(*types.Func); callee == nil || (declared && s.byToken[s.fset.File(callee.Pos())] == nil) {
		return nil
	}
	// It is a method of one of the user's interfaces, or a function value.
	if s.callable[symbolOf(callee)] == nil {
		functions = []node{}
		for _, f := range s.files {
			for function := range f.root.Preorder((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
				if s.mayCall(call, function) && (is[*ast.FuncLit](function) || s.escapes(function, callee)) {
					functions = append(functions, function)
				}
			}
		}
		s.callable[symbolOf(callee)] = functions
	}
	return s.callable[symbolOf(callee)]
}

// escapes reports whether a declared function can stand behind an interface's method or a function value.
func (s *source) escapes(function node, callee types.Object) bool {
	_, isMethod := callee.(*types.Func)
	return isMethod || len(s.mentions[symbolOf(s.objectOf(child(function, edge.FuncDecl_Name)))]) > len(s.callsOf(function))+1
}

// unrun returns a call of a function, or of one of its callers, that no run has made.
func (s *source) unrun(function node, seen map[node]bool) node {
	if !function.Valid() || seen[function] {
		return node{}
	}
	seen[function] = true
	for _, call := range s.callsOf(function) {
		if !s.ran[call] {
			return call
		}
		if passesParameter := slices.ContainsFunc(arguments(call), func(arg node) bool { return isString(s.typeOf(arg)) && !s.settled(arg, true) }); passesParameter {
			if outer := s.unrun(functionAround(call), seen); outer.Valid() {
				return outer
			}
		}
	}
	return node{}
}

// signatureCalled returns nil for a conversion.
func (s *source) signatureCalled(call node) *types.Signature {
	function, _ := call.FirstChild()
	signature, _ := s.typeOf(function).Underlying().(*types.Signature)
	return signature
}

func (t *tracer) argument(call, function node, parameter *types.Var, in *activation, p *path) *term {
	signature, args := t.signatureOf(function), arguments(call)
	index := slices.IndexFunc(slices.Collect(signature.Params().Variables()), func(v *types.Var) bool { return v.Pos() == parameter.Pos() })
	receiver, _ := method(call)
	_, isMethod := t.callee(call).(*types.Func)
	switch count := signature.Params().Len(); {
	case parameter.Kind() == types.RecvVar && receiver.Valid() && isMethod:
		return t.trace(receiver, in, p)
	case signature.Variadic() && index == count-1 && p.starts(intoElement):
		return t.variadic(call, index, in, p)
	case index >= 0 && index < len(args) && (len(args) == count || signature.Variadic()):
		return t.trace(args[index], in, p)
	}
	return t.unknown(call, in, p)
}

// variadic follows a path into the arguments from the first on, taken as a slice.
func (t *tracer) variadic(call node, first int, in *activation, p *path) *term {
	args := arguments(call)
	if spreads(call) {
		return t.trace(args[len(args)-1], in, p)
	}
	var terms []*term
	for i, arg := range args[min(first, len(args)):] {
		if p.selects(strconv.Itoa(i)) {
			terms = append(terms, t.trace(arg, in, p.rest))
		}
	}
	return oneOf(terms...)
}
