package plan

import (
	"fmt"
	"go/ast"
	"strconv"

	"golang.org/x/tools/go/ast/edge"
)

// A path leads from a value down to the string that is wanted of it. The nil path is the value itself.
type path struct {
	step
	rest *path
}

type step struct {
	kind  stepKind
	field symbol
	// index is an element's constant index or key, or the number of a result; empty for any element.
	index string
}

type stepKind int

const (
	intoField stepKind = iota
	intoElement
	intoKey
	intoResult
)

// longestPath ends the descent into recursive types.
const longestPath = 8

func (p *path) behind(s step) *path { return &path{s, p} }

func (p *path) starts(kind stepKind) bool { return p != nil && p.kind == kind }

// selects reports whether the path may lead into the element with this index.
func (p *path) selects(index string) bool {
	return p.starts(intoElement) && (p.index == "" || index == "" || p.index == index)
}

func (p *path) tooLong() bool {
	for range longestPath {
		if p == nil {
			return false
		}
		p = p.rest
	}
	return true
}

func (p *path) String() string {
	if p == nil {
		return ""
	}
	return fmt.Sprint(p.step) + p.rest.String()
}

// A traceKey names part of a variable or of a function's results.
type traceKey struct {
	symbol
	path string
}

func element(index string) step { return step{kind: intoElement, index: index} }

func result(number int) step { return step{kind: intoResult, index: strconv.Itoa(number)} }

// indexValue returns a constant index or key as text, and "" for any other.
func (s *source) indexValue(index node) string {
	if value := s.constantOf(index); value != nil {
		return value.ExactString()
	}
	return ""
}

// indexOf returns the index of an element in the literal of a slice, an array or a map.
func (s *source) indexOf(element node) string {
	if key, _ := keyAndValue(element); key.Valid() {
		return s.indexValue(key)
	}
	if _, keyed := element.Parent().Node().(*ast.CompositeLit).Elts[0].(*ast.KeyValueExpr); keyed {
		return ""
	}
	return strconv.Itoa(element.ParentEdgeIndex())
}

func (s *source) indexIn(expression node) string {
	return s.indexValue(child(expression, edge.IndexExpr_Index))
}
