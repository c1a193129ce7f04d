package rewrite

import (
	_ "embed"
	"go/token"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/healfix/healfix/analyzer/internal/check"
	"github.com/healfix/healfix/analyzer/internal/suite"
	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
)

//go:embed doc.go
var doc string

// Analyzers are the checks.
var Analyzers = []*analysis.Analyzer{
	reporting("healed", plan.Fixable, plan.Blocked),
	reporting("review", plan.Review),
	reporting("drifted", plan.Drifted),
	reporting("staleabsence", plan.StaleAbsence),
}

var planner = &analysis.Analyzer{
	Name:       "plan",
	Doc:        "read the sidecar, and plan the fixes for the checks that report them",
	Requires:   []*analysis.Analyzer{suite.Analyzer, check.Configure},
	ResultType: reflect.TypeFor[[]plan.Item](),
	Run: func(pass *analysis.Pass) (any, error) {
		if pass.ResultOf[check.Configure].(*check.Config) == nil {
			return []plan.Item(nil), nil
		}
		dir := pass.ResultOf[suite.Analyzer].(*suite.Suite).Dir
		once, _ := plans.LoadOrStore(dir, sync.OnceValues(func() ([]plan.Item, error) { return planFor(dir) }))
		return once.(func() ([]plan.Item, error))()
	},
}

// plans holds one plan for each folder, as a driver may check several variants of its package.
var plans sync.Map

func planFor(dir string) ([]plan.Item, error) {
	evidence, _, config, err := plan.Read(dir)
	if err != nil || !evidence.Broken() || !evidence.Covers(dir) {
		return nil, err
	}
	program, err := plan.Load(dir, nil, nil, evidence)
	if err != nil {
		return nil, err
	}
	return program.Plan(plan.Options{MinScore: config.HealScore}), nil
}

func reporting(name string, statuses ...plan.Status) *analysis.Analyzer {
	_, section, _ := strings.Cut(strings.ReplaceAll(doc, "\r", ""), "// # "+name+"\n//\n// ")
	section, _, _ = strings.Cut(section, "\n//\n// # ")
	return check.Check{Doc: "// Package " + name + " " + section, Requires: []*analysis.Analyzer{planner}, Run: func(pass *check.Pass) {
		var own files
		for _, item := range pass.ResultOf[planner].([]plan.Item) {
			if !slices.Contains(statuses, item.Status) {
				continue
			}
			if own == nil {
				own = filesOf(pass)
			}
			own.report(pass, item)
		}
	}}.Analyzer()
}

// files holds those of a pass by path, after following symbolic links.
type files map[string]*token.File

func filesOf(pass *check.Pass) files {
	own := files{}
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.FileStart)
		own[patch.Resolve(file.Name())] = file
	}
	return own
}

func (f files) span(path string, start, end int) (_ check.Span, ok bool) {
	file := f[patch.Resolve(path)]
	if file == nil || end == 0 || end > file.Size() {
		return check.Span{}, false
	}
	return check.Span{From: file.Pos(start), To: file.Pos(end)}, true
}

// report points at the item's own place, or where that is in another package, at the call that leads to it.
func (f files) report(pass *check.Pass, item plan.Item) {
	var edits []analysis.TextEdit
	for _, edit := range item.Edits {
		at, ok := f.span(edit.File, edit.Start, edit.End)
		if !ok {
			edits, item.Message = nil, item.Message+`; "healfix apply" makes the edit, which lies in another package`
			break
		}
		edits = append(edits, check.Replace(at, edit.Text))
	}
	for _, place := range append([]plan.Place{item.Place}, item.Via...) {
		if at, ok := f.span(place.File, place.Start, place.End); ok {
			pass.Fixf(at, edits, "%s", item.Message)
			return
		}
	}
}
