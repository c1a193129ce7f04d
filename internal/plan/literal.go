package plan

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
)

var errMasked = errors.New("the replacement holds text that was typed or secret, and so was not stored")

// respell returns the ways to make the literals of a reading spell another text.
func (s *source) respell(at *spot, w *written, r reading, text string) (ways []proposal, obstacle error) {
	for _, d := range r.divisions(text) {
		way, err := s.respellAs(at, w, r, d)
		if err != nil {
			obstacle = cmp.Or(obstacle, err)
			continue
		}
		// Of the fixes for a string that is put together, the smallest is the likeliest to hold for its other values.
		if len(r.segments) > 1 {
			way.cost = r.size(d)
		}
		ways = append(ways, way)
	}
	if len(ways) > 0 {
		return ways, nil
	}
	return nil, cmp.Or(obstacle, s.whyFixed(r))
}

func (s *source) whyFixed(r reading) error {
	for _, segment := range r.segments {
		switch {
		case segment.home != "":
			return refusal("it is spelt in " + segment.home + ", which healfix does not edit")
		case segment.computed.Valid():
			return fmt.Errorf("it is computed at %s, and the fix would change or freeze that value", s.where(segment.computed))
		}
	}
	return errors.New("it is put together from parts that the fix does not keep")
}

func (s *source) respellAs(at *spot, w *written, r reading, d division) (way proposal, err error) {
	for i, first := range r.segments {
		if d[i] == first.text || way.sets(first.literal).File != "" {
			continue
		}
		value, err := s.newValue(first.literal, r, d)
		if err != nil {
			return way, err
		}
		if err := s.mayEdit(first.literal, at, w, strings.Join(d, "")); err != nil {
			return way, err
		}
		c, err := s.literalChange(first.literal, value)
		if err != nil {
			return way, err
		}
		way.changes = append(way.changes, c)
	}
	return way, nil
}

// newValue returns what a literal must hold for a division, of which it may spell several segments.
func (s *source) newValue(literal node, r reading, d division) (string, error) {
	var pieces []segment
	for i, piece := range r.segments {
		if piece.literal != literal {
			continue
		}
		if piece.text = d[i]; piece.quoted {
			var err error
			if piece.text, err = strconv.Unquote(`"` + d[i] + `"`); err != nil || strconv.Quote(piece.text) != `"`+d[i]+`"` {
				return "", errors.New("the fix does not fit within the quotes of %q")
			}
		}
		if piece.format {
			piece.text = strings.ReplaceAll(piece.text, "%", "%%")
		}
		pieces = append(pieces, piece)
	}
	syntax, isString := literal.Node().(*ast.BasicLit)
	if !isString {
		return pieces[0].text, nil
	}
	old, _ := strconv.Unquote(syntax.Value) // the tracer has read it
	slices.SortStableFunc(pieces, func(a, b segment) int { return a.from - b.from })
	var value strings.Builder
	done := 0
	for i, piece := range pieces {
		switch {
		case i > 0 && piece.from == pieces[i-1].from && piece.to == pieces[i-1].to && piece.text == pieces[i-1].text:
		case piece.from < done || (i > 0 && piece.from == pieces[i-1].from):
			return "", fmt.Errorf("it uses the string at %s twice, and the fix changes only one", s.where(literal))
		default:
			value.WriteString(old[done:piece.from] + piece.text)
			done = piece.to
		}
	}
	return value.String() + old[done:], nil
}

// mayEdit says why a literal has to stay, given the whole text that it is to be part of.
func (s *source) mayEdit(literal node, at *spot, w *written, text string) error {
	if reason := s.banned(s.fileOf(literal)); reason != "" {
		return refusal(reason)
	}
	reach := s.reachOf(literal, nil)
	if reach.value.Valid() && (!at.indirect || reach.value != w.expression) {
		return refusal(fmt.Sprintf("the string at %s is also used as a value at %s", s.where(literal), s.where(reach.value)))
	}
	// A script uses a selector to find the element, but wording to compare with.
	if reach.script.Valid() && at.isWording(w) {
		return refusal(fmt.Sprintf("the text at %s also goes to a script at %s", s.where(literal), s.where(reach.script)))
	}
	if parsed, err := selector.Parse(text); reach.script.Valid() && (err != nil || !parsed.PlainCSS()) {
		return fmt.Errorf("a script at %s gets the same string, and needs plain CSS", s.where(reach.script))
	}
	return nil
}

func (s *source) literalChange(literal node, value string) (*change, error) {
	f, edited := s.fileOf(literal), literal
	var text string
	if syntax, isString := literal.Node().(*ast.BasicLit); isString {
		if len(locator.Masks.FindAllString(value, -1)) > len(locator.Masks.FindAllString(syntax.Value, -1)) {
			return nil, errMasked
		}
		text = requote(syntax.Value, value, f.newline())
	} else {
		if text = roleConstant(s.objectOf(literal).Pkg(), value); text == "" {
			return nil, fmt.Errorf("playwright-go has no constant for the role %q", value)
		}
		if is[*ast.SelectorExpr](literal) {
			edited = child(literal, edge.SelectorExpr_Sel)
		}
	}
	at := f.place(edited.Node().Pos(), edited.Node().End())
	return &change{edit: f.edit(at.Start, at.End, text), at: at, slots: []node{literal}}, nil
}

// requote keeps a literal's kind of quotes where the value allows. What a reader or a terminal would not show
// as it is, such as a direction control from the page, needs escapes.
func requote(old, value, newline string) string {
	needsEscape := func(r rune) bool { return !strconv.IsGraphic(r) && r != '\n' && r != '\t' }
	if strings.HasPrefix(old, "`") && strconv.CanBackquote(strings.ReplaceAll(value, "\n", "")) && !strings.ContainsFunc(value, needsEscape) {
		return "`" + strings.ReplaceAll(value, "\n", newline) + "`"
	}
	return strconv.Quote(value)
}

// roleConstant returns a name such as AriaRoleButton, or "".
func roleConstant(playwright *types.Package, role string) string {
	if role == "" {
		return ""
	}
	if constant := playwright.Scope().Lookup("AriaRole" + strings.ToUpper(role[:1]) + role[1:]); constant != nil {
		return constant.Name()
	}
	return ""
}
