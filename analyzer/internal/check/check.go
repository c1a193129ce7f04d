// Package check gives every check the same settings, silence directive and form of message.
package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer/internal/suite"
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/pwtypes"
	"github.com/healfix/healfix/runtime/plain"
)

// A Check describes one analyzer.
type Check struct {
	// Doc is the text of the check's doc.go. It starts with "Package NAME".
	Doc string
	// OptIn keeps the check off until the settings enable it.
	OptIn    bool
	Requires []*analysis.Analyzer
	Run      func(*Pass)
}

// A Pass is an analysis pass over a package that uses playwright-go.
type Pass struct {
	*analysis.Pass
	*suite.Suite
	*Config
}

// Analyzer returns the check as an analyzer.
func (c Check) Analyzer() *analysis.Analyzer {
	comment, _, _ := strings.Cut(strings.ReplaceAll(c.Doc, "\r", ""), "\npackage ")
	text := strings.NewReplacer("// Package ", "", "\n// ", "\n", "\n//", "\n").Replace(comment)
	name, doc, _ := strings.Cut(text, " ")
	optIn[name] = c.OptIn
	return &analysis.Analyzer{
		Name:     name,
		Doc:      doc,
		Requires: append([]*analysis.Analyzer{suite.Analyzer, Configure}, c.Requires...),
		Run: func(pass *analysis.Pass) (any, error) {
			if config := pass.ResultOf[Configure].(*Config); config != nil && config.Enabled(name) {
				c.Run(&Pass{pass, pass.ResultOf[suite.Analyzer].(*suite.Suite), config})
			}
			return nil, nil
		},
	}
}

// Findf reports a finding without a fix.
func (p *Pass) Findf(at analysis.Range, format string, args ...any) { p.Fixf(at, nil, format, args...) }

// Fixf reports a finding, with a fix if there are edits, unless its file is generated or a directive silences it.
func (p *Pass) Fixf(at analysis.Range, edits []analysis.TextEdit, format string, args ...any) {
	file := p.FileAt(at.Pos())
	if file == nil || ast.IsGenerated(file) || p.silenced(p.Analyzer.Name, at.Pos()) {
		return
	}
	// go vet does not print the analyzer's name, and the directive needs it.
	diagnostic := analysis.Diagnostic{
		Pos: at.Pos(), End: at.End(),
		Message: fmt.Sprintf("%s (%s)", plain.Line(fmt.Sprintf(format, args...)), p.Analyzer.Name),
	}
	if len(edits) > 0 {
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: "fix the " + p.Analyzer.Name + " finding", TextEdits: edits}}
	}
	p.Report(diagnostic)
}

// FileAt returns the file that holds a position, or nil.
func (p *Pass) FileAt(pos token.Pos) *ast.File {
	for _, file := range p.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// Qualifier returns what stands before a package's names at a position, such as "pw.", if its file imports the package.
func (p *Pass) Qualifier(pos token.Pos, wanted func(*types.Package) bool) (prefix string, ok bool) {
	for _, spec := range p.FileAt(pos).Imports {
		name := p.TypesInfo.PkgNameOf(spec)
		if name == nil || !wanted(name.Imported()) {
			continue
		}
		if _, visible := p.Pkg.Scope().Innermost(pos).LookupParent(name.Name(), pos); visible == name {
			return name.Name() + ".", true
		}
	}
	return "", false
}

// PlaywrightMethod returns the method of that name on an expression, unless a type of the user's has put its own in its place.
func (p *Pass) PlaywrightMethod(on ast.Expr, name string) *types.Func {
	object, _, _ := types.LookupFieldOrMethod(p.TypesInfo.TypeOf(on), true, p.Pkg, name)
	if method, ok := object.(*types.Func); ok && pwtypes.Declares(method) {
		return method
	}
	return nil
}

// Quote writes a selector for a message, cut short if it would swamp the line.
func Quote(selector string) string {
	const longest = 120
	if runes := []rune(selector); len(runes) > longest {
		selector = string(runes[:longest]) + "…"
	}
	return locator.Quote(selector)
}

// Replace returns the edit that puts text in a node's place.
func Replace(node analysis.Range, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: node.Pos(), End: node.End(), NewText: []byte(text)}
}

// A Span is a range of source that is not one node.
type Span struct{ From, To token.Pos }

// Pos returns the start of the span.
func (s Span) Pos() token.Pos { return s.From }

// End returns the end of the span.
func (s Span) End() token.Pos { return s.To }
