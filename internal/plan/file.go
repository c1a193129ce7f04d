package plan

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/sidecar"
)

// A file is one parsed file and its bytes.
type file struct {
	path string
	// folder is where path leads after following symbolic links.
	folder  string
	syntax  *ast.File
	root    node
	lines   *token.File
	info    *types.Info
	pkg     *types.Package
	content []byte

	// These are filled on first use.
	calls        map[int][]node
	declarations map[string][]node
	sums         []string
	ban          *string
}

// line ignores //line directives, as edits are made to the file itself.
func (f *file) line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }

func (f *file) span(n ast.Node) (start, end int) {
	return f.lines.Offset(n.Pos()), f.lines.Offset(n.End())
}

func (f *file) text(n ast.Node) string {
	start, end := f.span(n)
	return string(f.content[start:end])
}

// lineAround returns the bounds of the line that holds an offset, its line break included.
func (f *file) lineAround(offset int) (start, end int) {
	start = bytes.LastIndexByte(f.content[:offset], '\n') + 1
	if length := bytes.IndexByte(f.content[offset:], '\n'); length >= 0 {
		return start, offset + length + 1
	}
	return start, len(f.content)
}

func (f *file) commentsWithin(from, to token.Pos) bool {
	next, _ := slices.BinarySearchFunc(f.syntax.Comments, from, func(c *ast.CommentGroup, pos token.Pos) int { return int(c.Pos() - pos) })
	return next < len(f.syntax.Comments) && f.syntax.Comments[next].Pos() < to
}

func (f *file) newline() string {
	if _, end := f.lineAround(0); bytes.HasSuffix(f.content[:end], []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

func (f *file) edit(start, end int, text string) patch.Edit {
	return patch.Edit{File: f.path, Start: start, End: end, Text: text}
}

func (f *file) sum(line int) string {
	if line < 1 || line > f.lines.LineCount() {
		return ""
	}
	if f.sums == nil {
		f.sums = make([]string, f.lines.LineCount()+1)
	}
	if f.sums[line] == "" {
		start, end := f.lineAround(f.lines.Offset(f.lines.LineStart(line)))
		f.sums[line] = sidecar.LineSum(f.content[start:end])
	}
	return f.sums[line]
}

// callsOn returns the calls that the Go runtime reports on a line: those whose parenthesis opens there.
func (f *file) callsOn(line int) []node {
	if f.calls == nil {
		f.calls = map[int][]node{}
		for call := range f.root.Preorder((*ast.CallExpr)(nil)) {
			at := f.line(call.Node().(*ast.CallExpr).Lparen)
			f.calls[at] = append(f.calls[at], call)
		}
	}
	return f.calls[line]
}

// declared returns the functions and methods with a name.
func (f *file) declared(name string) []node {
	if f.declarations == nil {
		f.declarations = map[string][]node{}
		for n := range f.root.Children() {
			if function, ok := n.Node().(*ast.FuncDecl); ok {
				f.declarations[function.Name.Name] = append(f.declarations[function.Name.Name], n)
			}
		}
	}
	return f.declarations[name]
}

// banned says why a file is never written, or is empty.
func (s *source) banned(f *file) string {
	if f.ban == nil {
		reason := ""
		switch path, err := s.bounds.Within(f.path); {
		case err != nil:
			reason = "is outside the module"
		case patch.Vendored(path):
			reason = "is vendored"
		case ast.IsGenerated(f.syntax):
			reason = "is generated"
		}
		if reason != "" {
			reason = s.shortName(f) + " " + reason
		}
		f.ban = &reason
	}
	return *f.ban
}

// place returns where a range of a file lies.
func (f *file) place(from, to token.Pos) Place {
	return Place{File: f.path, Start: f.lines.Offset(from), End: f.lines.Offset(to), Line: f.line(from)}
}

func (s *source) shortName(f *file) string { return patch.Relative(s.root, f.path) }

// where names a node's line in a message.
func (s *source) where(n node) string {
	f := s.fileOf(n)
	return fmt.Sprintf("%s:%d", s.shortName(f), f.line(n.Node().Pos()))
}
