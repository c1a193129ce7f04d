package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/healfix/healfix/analyzer/internal/suite"
)

// A Directive is a comment of the form //healvet:ignore CHECK[,CHECK] REASON.
type Directive struct {
	*ast.Comment
	// Fault says what is wrong with it. A faulty directive silences nothing.
	Fault  string
	checks []string
	covers Span
}

func directives(pass *analysis.Pass, s *suite.Suite) (found []Directive) {
	for cursor := range s.Top.Children() {
		for _, group := range cursor.Node().(*ast.File).Comments {
			for _, comment := range group.List {
				if d, ok := parseDirective(comment); ok {
					d.covers = reach(pass.Fset.File(comment.Pos()), cursor, comment, group)
					found = append(found, d)
				}
			}
		}
	}
	return found
}

func parseDirective(comment *ast.Comment) (d Directive, ok bool) {
	// What follows a second // is a comment on the directive.
	text, _, _ := strings.Cut(strings.TrimPrefix(comment.Text, "//"), " // ")
	words := strings.Fields(text)
	if len(words) == 0 || !strings.HasPrefix(words[0], "healvet:") || words[0] == "healvet:" {
		return d, false
	}
	d.Comment = comment
	if words[0] != "healvet:ignore" || len(words) < 3 {
		d.Fault = "it needs the checks and a reason, as in //healvet:ignore sleep the token expires after a second"
		return d, true
	}
	d.checks = strings.Split(words[1], ",")
	for _, name := range d.checks {
		if _, known := optIn[name]; !known {
			d.Fault = fmt.Sprintf("there is no check %q", name)
		}
	}
	return d, true
}

// reach returns what a directive covers: after code, its line; on a line of its own, whatever starts on the next line of code.
func reach(lines *token.File, file inspector.Cursor, comment *ast.Comment, group *ast.CommentGroup) Span {
	line := func(pos token.Pos) int { return lines.PositionFor(pos, false).Line }
	if comment.Pos() < file.Node().Pos() {
		return Span{file.Node().Pos(), file.Node().(*ast.File).FileEnd}
	}
	lineStart, next := lines.LineStart(line(comment.Pos())), line(group.End())+1
	var below Span
	for cursor := range file.Preorder() {
		switch node := cursor.Node(); node.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			if end := node.End(); (lineStart <= node.Pos() && node.Pos() < comment.Pos()) || (lineStart < end && end <= comment.Pos()) {
				return Span{lineStart, comment.Pos()}
			}
			if line(node.Pos()) == next {
				below = Span{comment.End(), max(below.To, node.End())}
			}
		}
	}
	return below
}

func (c *Config) silenced(name string, pos token.Pos) bool {
	return slices.ContainsFunc(c.Directives, func(d Directive) bool {
		return d.Fault == "" && slices.Contains(d.checks, name) && d.covers.From <= pos && pos < d.covers.To
	})
}
