package oneshot

import (
	_ "embed"
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
)

//go:embed doc.go
var doc string

// Analyzer is the check.
var Analyzer = check.Check{Doc: doc, Run: run}.Analyzer()

// assertions holds the retrying form of each read.
var assertions = map[string]string{
	"IsVisible": "ToBeVisible", "IsHidden": "ToBeHidden", "IsEnabled": "ToBeEnabled", "IsDisabled": "ToBeDisabled",
	"IsEditable": "ToBeEditable", "IsChecked": "ToBeChecked", "Count": "ToHaveCount", "GetAttribute": "ToHaveAttribute",
	"TextContent": "ToHaveText", "InnerText": "ToHaveText", "AllTextContents": "ToHaveText", "AllInnerTexts": "ToHaveText",
	"InputValue": "ToHaveValue", "Title": "ToHaveTitle", "URL": "ToHaveURL",
}

// readsBack holds the reads that return what an action has set before it returned.
var readsBack = map[string][]string{
	"InputValue": {"Fill", "Clear", "Type", "PressSequentially", "SelectOption"},
	"IsChecked":  {"Check", "Uncheck", "SetChecked"},
}

var failing = regexp.MustCompile(`^(Fatal|Error|Fail)`)

func run(pass *check.Pass) {
	for _, call := range pass.Calls {
		retrying := assertions[call.Method]
		if retrying == "" || (call.Receiver != "Locator" && call.Receiver != "Page" && call.Receiver != "Frame") {
			continue
		}
		if !slices.ContainsFunc(append(pass.Uses(call), call.Cursor), func(use inspector.Cursor) bool { return asserted(pass, use) }) || pass.Polls(call.Cursor) {
			continue
		}
		switch step, follows := pass.StepBefore(call.Cursor); {
		case !follows && call.Glances() && inHelper(call):
			pass.Findf(call.Name, "%s looks once, whatever this helper's caller has just done; use the retrying %s", call.Method, retrying)
		case step.Action != nil && !slices.Contains(readsBack[call.Method], step.Action.Method):
			pass.Findf(call.Name, "%s looks once, straight after %s, and the page may not have changed yet; use the retrying %s",
				call.Method, step.Action.Method, retrying)
		}
	}
}

func inHelper(call suite.Call) bool {
	function, ok := suite.Function(call.Cursor).Node().(*ast.FuncDecl)
	return ok && !strings.HasPrefix(function.Name.Name, "Test")
}

// asserted reports whether a value goes into an assertion library, or into the condition of an if that fails the test.
func asserted(pass *check.Pass, value inspector.Cursor) bool {
	for cursor := range value.Enclosing() {
		switch node := cursor.Node().(type) {
		case *ast.CallExpr:
			if from(pass, node, "assert", "require", "gomega", "is", "quicktest", "qt") {
				return true
			}
		case ast.Stmt:
			branch, ok := node.(*ast.IfStmt)
			return ok && slices.ContainsFunc(branch.Body.List, func(stmt ast.Stmt) bool { return failsTest(pass, stmt) })
		}
	}
	return false
}

func failsTest(pass *check.Pass, stmt ast.Stmt) bool {
	for node := range ast.Preorder(stmt) {
		if call, ok := node.(*ast.CallExpr); ok {
			name := ""
			if callee := typeutil.Callee(pass.TypesInfo, call); callee != nil {
				name = callee.Name()
			}
			// A godog step fails by returning an error.
			_, returns := stmt.(*ast.ReturnStmt)
			return (failing.MatchString(name) && from(pass, call, "testing", "log", "ginkgo", "assert", "require")) || (returns && from(pass, call, "fmt", "errors"))
		}
	}
	return false
}

// from reports whether the callee's package has one of the names.
func from(pass *check.Pass, call *ast.CallExpr, names ...string) bool {
	callee := typeutil.Callee(pass.TypesInfo, call)
	return callee != nil && callee.Pkg() != nil && slices.Contains(names, callee.Pkg().Name())
}
