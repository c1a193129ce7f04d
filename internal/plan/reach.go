package plan

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/healfix/healfix/internal/pwtypes"
)

// A reach says where a string goes. An edit changes all those places, so the others matter as much as the locator.
type reach struct {
	locator bool
	// script is a place where the page's own JavaScript gets it.
	script node
	// value is a place where it is typed, expected, compared or lost from sight. Messages do not count.
	value node
}

func (r *reach) add(other reach) {
	r.locator = r.locator || other.locator
	if !r.script.Valid() {
		r.script = other.script
	}
	if !r.value.Valid() {
		r.value = other.value
	}
}

// reachOf follows the string that lies at a path within an expression. All values of one field count as one.
func (s *source) reachOf(n node, p *path) reach {
	if p.tooLong() {
		return reach{value: n}
	}
	parent := n.Parent()
	switch kind, index := n.ParentEdge(); kind {
	case edge.ParenExpr_X, edge.StarExpr_X, edge.UnaryExpr_X, edge.TypeAssertExpr_X, edge.SliceExpr_X, edge.SelectorExpr_Sel:
		return s.reachOf(parent, p)
	case edge.BinaryExpr_X, edge.BinaryExpr_Y:
		if parent.Node().(*ast.BinaryExpr).Op == token.ADD {
			return s.reachOf(parent, p)
		}
		for operand := range parent.Children() {
			if value := s.constantOf(operand); p != nil || (value != nil && value.Kind() == constant.String && constant.StringVal(value) == "") {
				return reach{}
			}
		}
	case edge.IndexExpr_X:
		if p.selects(s.indexIn(parent)) {
			return s.reachOf(parent, p.rest)
		} else if p != nil {
			return reach{}
		}
	case edge.RangeStmt_X:
		switch statement := parent.Node().(*ast.RangeStmt); {
		case p.starts(intoElement) && statement.Value != nil:
			return s.reachInto(child(parent, edge.RangeStmt_Value), p.rest)
		case p.starts(intoKey) && statement.Key != nil:
			return s.reachInto(child(parent, edge.RangeStmt_Key), p.rest)
		}
		return reach{}
	case edge.AssignStmt_Rhs, edge.ValueSpec_Values:
		return s.reachOfAssigned(n, index, p)
	case edge.CompositeLit_Elts:
		return s.reachOfElement(n, p)
	case edge.KeyValueExpr_Value:
		return s.reachOfElement(parent, p)
	case edge.KeyValueExpr_Key:
		if structOf(s.typeOf(parent.Parent())) != nil {
			return reach{}
		}
		return s.reachOf(parent.Parent(), p.behind(step{kind: intoKey}))
	case edge.ReturnStmt_Results:
		return s.reachOfResult(n, index, p)
	case edge.CallExpr_Args:
		return s.reachOfArgument(n, index, p)
	case edge.SelectorExpr_X:
		if callee, ok := s.objectOf(parent).(*types.Func); ok && s.functions[symbolOf(callee)].Valid() {
			return s.reachOfVariable(s.signatureOf(s.functions[symbolOf(callee)]).Recv(), p)
		}
	case edge.AssignStmt_Lhs, edge.ValueSpec_Names, edge.Field_Names, edge.RangeStmt_Key, edge.RangeStmt_Value, edge.ExprStmt_X:
		return reach{}
	}
	return reach{value: n}
}

func (s *source) reachOfAssigned(value node, index int, p *path) reach {
	if !p.starts(intoResult) {
		return s.reachInto(targetOf(value, index), p)
	}
	for i := 0; targetOf(value, i).Valid(); i++ {
		if result(i) == p.step {
			return s.reachInto(targetOf(value, i), p.rest)
		}
	}
	return reach{value: value}
}

// reachInto follows a string that is stored in a target.
func (s *source) reachInto(target node, p *path) reach {
	switch {
	case !target.Valid():
		return reach{}
	case is[*ast.IndexExpr](target):
		return s.reachInto(child(target, edge.IndexExpr_X), p.behind(element(s.indexIn(target))))
	case s.objectOf(target) != nil:
		return s.reachOfField(s.objectOf(target), target, p)
	case is[*ast.Ident](target): // the blank one
		return reach{}
	}
	return reach{value: target}
}

// locatingOptions are the fields of playwright-go's options that help to find an element by text.
var locatingOptions = []string{"Name", "Description", "HasText", "HasNotText"}

// reachOfField follows a string into a field or variable, which may be another module's.
func (s *source) reachOfField(object types.Object, at node, p *path) reach {
	switch {
	case pwtypes.Declares(object) && slices.Contains(locatingOptions, object.Name()) && types.IsInterface(object.Type()):
		return reach{locator: true}
	case s.byToken[s.fset.File(object.Pos())] == nil:
		return reach{value: at}
	}
	return s.reachOfVariable(object, p)
}

func (s *source) reachOfVariable(object types.Object, p *path) reach {
	return s.reachOfAll(traceKey{symbolOf(object), p.String()}, func() []node { return s.mentions[symbolOf(object)] }, p)
}

// A reachMemory holds what reachOfAll has found.
type reachMemory struct {
	known map[traceKey]*reach
	// open holds the answers that are being worked out, and fresh the keys of all since the outermost began.
	open  []*reach
	fresh []traceKey
	// partial is set once an answer has used half of an outer one, as where two helpers call each other.
	partial bool
}

// reachOfAll remembers its answers, which also ends cycles. After a cycle, only the outermost answer is whole.
func (s *source) reachOfAll(key traceKey, holders func() []node, p *path) reach {
	m := &s.reached
	if found := m.known[key]; found != nil {
		at := slices.Index(m.open, found)
		m.partial = m.partial || 0 <= at && at < len(m.open)-1
		return *found
	}
	found := new(reach)
	m.known[key], m.open, m.fresh = found, append(m.open, found), append(m.fresh, key)
	for _, holder := range holders() {
		found.add(s.reachOf(holder, p))
	}
	if m.open = m.open[:len(m.open)-1]; len(m.open) > 0 {
		return *found
	}
	if m.partial {
		for _, inner := range m.fresh[1:] {
			delete(m.known, inner)
		}
	}
	m.fresh, m.partial = nil, false
	return *found
}

func (s *source) reachOfElement(n node, p *path) reach {
	fields := structOf(s.typeOf(n.Parent()))
	if fields == nil {
		return s.reachOf(n.Parent(), p.behind(element(s.indexOf(n))))
	}
	key, _ := keyAndValue(n)
	if field := s.fieldOf(fields, key, n.ParentEdgeIndex()); field != nil {
		return s.reachOfField(field, n, p)
	}
	return reach{value: n}
}

func (s *source) reachOfResult(value node, index int, p *path) reach {
	function := functionAround(value)
	if len(children(value.Parent(), edge.ReturnStmt_Results)) > 1 {
		p = p.behind(result(index))
	}
	key := traceKey{symbol{function.Node().Pos(), "return"}, p.String()}
	return s.reachOfAll(key, func() []node { return s.callsOf(function) }, p)
}

func (s *source) reachOfArgument(arg node, index int, p *path) reach {
	call := arg.Parent()
	callee, signature := s.callee(call), s.signatureCalled(call)
	switch name := fullName(callee); {
	case s.passesThrough(call) || name == "regexp.QuoteMeta":
		return s.reachOf(call, p)
	case strings.HasPrefix(name, "fmt.Sprint") || name == "strings.Join":
		return s.reachOf(call, nil)
	case name == "append" && index > 0 && !spreads(call):
		return s.reachOf(call, p.behind(element("")))
	case name == "append":
		return s.reachOf(call, p)
	case name == "len":
		return reach{}
	case signature == nil || signature.Params().Len() == 0:
		return reach{value: arg}
	}
	index = min(index, signature.Params().Len()-1)
	if functions := s.entered(call); len(functions) > 0 {
		if signature.Variadic() && index == signature.Params().Len()-1 && !spreads(call) {
			p = p.behind(element(""))
		}
		var all reach
		for _, function := range functions {
			if parameters := s.signatureOf(function).Params(); index < parameters.Len() {
				all.add(s.reachOfVariable(parameters.At(index), p))
			}
		}
		return all
	}
	parameter := signature.Params().At(index)
	switch {
	case pwtypes.Declares(callee) && (makesLocator(signature) || slices.Contains(selectorParameters, parameter.Name())):
		return reach{locator: true}
	case pwtypes.Declares(callee) && (strings.HasPrefix(callee.Name(), "Eval") || callee.Name() == "WaitForFunction"):
		return reach{script: arg}
	case !pwtypes.Declares(callee) && isMessage(callee, signature, index):
		return reach{}
	}
	return reach{value: arg}
}

func makesLocator(signature *types.Signature) bool {
	return signature != nil && signature.Results().Len() == 1 && isLocator(signature.Results().At(0).Type())
}

func isLocator(t types.Type) bool {
	return pwtypes.Name(t) == "Locator" || pwtypes.Name(t) == "FrameLocator"
}

var (
	messagePackages   = []string{"testing", "fmt", "errors", "log", "log/slog"}
	messageParameters = []string{"msg", "message", "format", "failureMessage", "msgAndArgs", "optionalDescription"}
	loggingFunction   = regexp.MustCompile(`^(Log|Print|Trace|Debug|Info|Warn|Error|Fatal|Panic|Skip)`)
)

// isMessage reports whether an argument of another module's function only ends up in a log, an error or a test's name.
// Being one of ...any is not enough: so are the values of a query, and those that a matcher expects.
func isMessage(callee types.Object, signature *types.Signature, index int) bool {
	if callee != nil && callee.Pkg() != nil && slices.Contains(messagePackages, callee.Pkg().Path()) {
		// What is written elsewhere may be a mock server's page.
		return callee.Name() != "Setenv" && !strings.HasPrefix(callee.Name(), "Fprint")
	}
	parameters := signature.Params()
	named := func(i int) bool { return i >= 0 && slices.Contains(messageParameters, parameters.At(i).Name()) }
	gathered := signature.Variadic() && index == parameters.Len()-1
	return named(index) || gathered && (named(index-1) || callee != nil && loggingFunction.MatchString(callee.Name()))
}
