package selectormethod

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
)

// capture finds the * of *css=..., which Playwright does not allow before First.
var capture = regexp.MustCompile(`(^|>>)\s*\*[\w:-]+\s*=`)

// fix rewrites x.Method(selector, args) as x.Locator(selector).First().name(args).
func fix(pass *check.Pass, call suite.Call, name string) []analysis.TextEdit {
	locate := pass.PlaywrightMethod(call.On, "Locator")
	text, _ := pass.Constant(call.Args[0])
	_, spread := pass.TypesInfo.TypeOf(call.Args[0]).(*types.Tuple)
	// Evaluate waits for its element, where EvalOnSelector fails at once.
	if locate == nil || spread || name == "Evaluate" || call.Ellipsis.IsValid() || capture.MatchString(text) || pass.ModuleMentions("StrictSelectors") {
		return nil
	}
	gap := check.Span{From: call.Args[0].End(), To: call.Rparen}
	if len(call.Args) > 1 {
		gap.To = call.Args[1].Pos()
	}
	if holdsComment(pass, gap) {
		return nil
	}
	edits := []analysis.TextEdit{check.Replace(call.Name, "Locator"), check.Replace(gap, ").First()."+name+"(")}
	if len(call.Args) >= call.Signature.Params().Len() {
		method, _, _ := types.LookupFieldOrMethod(locate.Signature().Results().At(0).Type(), true, nil, name)
		options := suite.OptionsOf(method.(*types.Func))
		typeName := optionsTypeName(pass, call, options)
		if typeName == nil {
			return nil
		}
		edits = append(edits, check.Replace(typeName, options.Obj().Name()))
	}
	if name != "WaitFor" {
		return edits
	}
	switch targets, whole := call.Results(); {
	case whole && len(targets) == 0:
		return edits
	case whole && suite.Blank(targets[0]):
		if handle := (check.Span{From: targets[0].Pos(), To: targets[1].Pos()}); !holdsComment(pass, handle) {
			return append(edits, check.Replace(handle, ""))
		}
	}
	return nil
}

// optionsTypeName returns the type's name in the call's options, if they are a literal that fits the wanted type too.
func optionsTypeName(pass *check.Pass, call suite.Call, wanted *types.Named) *ast.Ident {
	literal, ok := call.Args[len(call.Args)-1].(*ast.CompositeLit)
	if !ok || len(call.Args) != call.Signature.Params().Len() {
		return nil
	}
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return nil
		}
		field, _, _ := types.LookupFieldOrMethod(wanted, true, nil, pair.Key.(*ast.Ident).Name)
		if field == nil || !types.AssignableTo(pass.TypesInfo.TypeOf(pair.Value), field.Type()) {
			return nil
		}
	}
	if qualified, ok := literal.Type.(*ast.SelectorExpr); ok && pass.TypesInfo.Uses[qualified.Sel].Pkg() == wanted.Obj().Pkg() {
		return qualified.Sel
	}
	return nil
}

func holdsComment(pass *check.Pass, span check.Span) bool {
	return slices.ContainsFunc(pass.FileAt(span.From).Comments, func(group *ast.CommentGroup) bool {
		return span.From <= group.Pos() && group.Pos() < span.To
	})
}
