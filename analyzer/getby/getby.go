package getby

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/selector"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

// methods holds the GetBy method of each attribute.
var methods = map[string]string{"data-testid": "GetByTestId", "placeholder": "GetByPlaceholder", "alt": "GetByAltText"}

func run(pass *check.Pass) {
	for _, call := range pass.Calls {
		if call.Method != "Locator" || len(call.SelectorArgs()) == 0 || len(call.Args) > 1 {
			continue
		}
		text, _ := pass.Constant(call.Args[0])
		name, value := nativeForm(text)
		if name == "" || (name == "GetByTestId" && pass.ModuleMentions(".SetTestIdAttribute(")) {
			continue
		}
		form := locator.Call(name, value)
		if name != "GetByTestId" {
			form = form.With("Exact", locator.Flag(true))
		}
		pass.Fixf(call.Args[0], fix(pass, call, name, value), "selector %s has a native form: %s", check.Quote(text), form)
	}
}

// nativeForm returns the method and its argument, if the selector is one attribute with an exact value.
func nativeForm(text string) (method, value string) {
	parsed, err := selector.Parse(text)
	if err != nil || len(parsed.Tokens()) != 1 {
		return "", ""
	}
	t := parsed.Tokens()[0]
	// Releases of playwright-go differ in how they escape a value.
	plain := t.Value != "" && strconv.Quote(t.Value) == `"`+t.Value+`"`
	if t.Kind != selector.Attribute || t.Op != "=" || t.IgnoreCase || !plain || text[t.Start:t.End] != strings.TrimSpace(text) {
		return "", ""
	}
	return methods[t.Name], t.Value
}

func fix(pass *check.Pass, call suite.Call, name, value string) []analysis.TextEdit {
	literal, ok := call.Args[0].(*ast.BasicLit)
	method := pass.PlaywrightMethod(call.On, name)
	if !ok || method == nil {
		return nil
	}
	args := strconv.Quote(value)
	if method.Signature().Variadic() {
		pw, imported := pass.Qualifier(call.Pos(), func(pkg *types.Package) bool { return pkg == method.Pkg() })
		if !imported {
			return nil
		}
		args += fmt.Sprintf(", %[1]s%[2]s{Exact: %[1]sBool(true)}", pw, suite.OptionsOf(method).Obj().Name())
	}
	return []analysis.TextEdit{check.Replace(call.Name, name), check.Replace(literal, args)}
}
