package instrument

import (
	"bytes"
	"fmt"
	"go/ast"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/patch"
)

// Ginkgo runs specs off the test's goroutine, so the shim must be told where each one begins.
const ginkgoPath = "github.com/onsi/ginkgo/v2"

// ginkgoSource returns a test file that makes each spec of its package a test of its own to the shim.
func ginkgoSource(header, packageName, shim string) []byte {
	imports := []string{fmt.Sprintf("healfixGinkgo %q", ginkgoPath), fmt.Sprintf("healfixShim %q", shim)}
	if shim < ginkgoPath {
		slices.Reverse(imports)
	}
	return fmt.Appendf(nil, `%spackage %s

import (
	%s
)

var _ = healfixGinkgo.BeforeEach(func() { healfixShim.Track(healfixGinkgo.GinkgoT()) })
`, header, packageName, strings.Join(imports, "\n\t"))
}

// adoptGinkgo adds a file beside each one that starts the specs of a browser suite, under the same build tags.
func (a *adopter) adoptGinkgo(module string, usesLibrary map[string]bool) {
	a.addOwnDependents(module, usesLibrary)
	done := map[string]bool{}
	for _, file := range a.files {
		dir := filepath.Dir(file.path)
		if done[dir] || !file.runsSpecs() || !usesLibrary[a.importPathOf(module, file)] {
			continue
		}
		done[dir] = true
		header := generatedHeader
		if line := buildLine.Find(file.data); line != nil {
			header += string(bytes.TrimSpace(line)) + "\n\n"
		}
		change := patch.Change{File: filepath.Join(dir, "healfix_ginkgo_test.go"), After: ginkgoSource(header, file.syntax.Name.Name, a.Shim)}
		if change.Before, _ = os.ReadFile(change.File); !sameText(change.Before, change.After) {
			a.Changes = append(a.Changes, change)
		}
	}
}

func (s source) runsSpecs() bool {
	return strings.HasSuffix(s.path, "_test.go") && bytes.Contains(s.data, []byte("RunSpecs(")) &&
		slices.ContainsFunc(s.syntax.Imports, func(spec *ast.ImportSpec) bool { return strings.HasPrefix(importPath(spec), ginkgoPath) })
}

// addOwnDependents adds the module's packages that lead to one in the set, through any file under any build tag.
func (a *adopter) addOwnDependents(module string, set map[string]bool) {
	for grown := true; grown; {
		grown = false
		for _, file := range a.files {
			own := a.importPathOf(module, file)
			if !set[own] && slices.ContainsFunc(file.syntax.Imports, func(spec *ast.ImportSpec) bool { return set[importPath(spec)] }) {
				set[own], grown = true, true
			}
		}
	}
}

func (a *adopter) importPathOf(module string, file source) string {
	return path.Join(module, filepath.ToSlash(strings.TrimPrefix(filepath.Dir(file.path), a.Root)))
}
