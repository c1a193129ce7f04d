package suite

import (
	"encoding/json"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"

	"github.com/healfix/healfix/internal/pwtypes"
)

// A Mark is a set of things known about a variable, field, parameter or result.
type Mark uint8

const (
	takesSelector Mark = 1 << iota // what it is given may be used as a selector
	onlySelector                   // and is, whichever branch is taken
	holdsWrapped                   // it may hold one of the shim's objects
	holdsStock                     // it may hold playwright-go's own assertions
	reachesStock                   // what it is given may reach those assertions
)

// A Summary is the fact about a package that can reach playwright-go. It includes those of the package's imports.
type Summary struct {
	// Marks are keyed by package path and object path.
	Marks map[string]Mark
	// Shim is set if the package is, or imports, the shim.
	Shim bool
}

// AFact marks Summary as a fact.
func (*Summary) AFact() {}

// GobEncode uses JSON, which sorts maps: drivers require the same bytes for the same fact.
func (s *Summary) GobEncode() ([]byte, error) { return json.Marshal(*s) }

// GobDecode undoes GobEncode.
func (s *Summary) GobDecode(data []byte) error { return json.Unmarshal(data, s) }

type marks struct {
	Summary
	own      *types.Package
	reaching map[*types.Package]bool
	paths    objectpath.Encoder
}

func importMarks(pass *analysis.Pass) (m *marks, reaches bool) {
	m = &marks{Summary: Summary{Marks: map[string]Mark{}}, own: pass.Pkg, reaching: map[*types.Package]bool{}}
	for _, imported := range pass.Pkg.Imports() {
		var summary Summary
		if pass.ImportPackageFact(imported, &summary) {
			m.reaching[imported] = true
			m.Shim = m.Shim || summary.Shim
			for key, mark := range summary.Marks {
				m.Marks[key] |= mark
			}
		}
		reaches = reaches || m.reaching[imported] || pwtypes.IsPackage(imported.Path())
	}
	return m, reaches
}

// key names a variable for other packages; it is "" if they cannot refer to it.
func (m *marks) key(v *types.Var) string {
	if v.Kind() == types.LocalVar || v.Pkg() == nil || pwtypes.Declares(v) {
		return ""
	}
	path, err := m.paths.For(v)
	if err != nil {
		return ""
	}
	return v.Pkg().Path() + " " + string(path)
}

func (m *marks) set(v *types.Var, mark Mark) {
	if key := m.key(v); key != "" {
		m.Marks[key] |= mark
	}
}

// has reports whether another package's variable has the mark.
func (m *marks) has(v *types.Var, mark Mark) bool {
	return v.Pkg() != m.own && len(m.Marks) > 0 && m.Marks[m.key(v)]&mark != 0
}
