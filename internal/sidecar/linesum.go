package sidecar

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/healfix/healfix/internal/locator"
)

// LineSum returns a short hash of a line of source. White space, line ends and a BOM do not count.
// It has only 24 bits: enough to tell the lines of a file apart, too few to give away a value typed on one.
func LineSum(line []byte) string {
	return digest(string(bytes.Join(bytes.Fields(bytes.TrimPrefix(line, bom)), nil)))[:6]
}

// sources fills in Site.Sum from the module's files, reading each once.
type sources struct {
	root  string
	mutex sync.Mutex
	lines map[string][][]byte
}

// site leaves the sum empty where the line cannot be read, as with a test binary that runs away from its source.
func (s *sources) site(site locator.Site) locator.Site {
	if site.Sum != "" {
		return site
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	lines, known := s.lines[site.File]
	if !known {
		if data, err := os.ReadFile(filepath.Join(s.root, filepath.FromSlash(site.File))); err == nil {
			lines = bytes.Split(data, []byte("\n"))
		}
		s.lines[site.File] = lines
	}
	if 1 <= site.Line && site.Line <= len(lines) {
		site.Sum = LineSum(lines[site.Line-1])
	}
	return site
}

func (s *sources) stack(stack locator.Stack) locator.Stack {
	stack = slices.Clone(stack)
	for i, site := range stack {
		stack[i] = s.site(site)
	}
	return stack
}

// mapStacks returns a deep copy of a chain with each stack, nested ones too, passed through change in a fixed order.
func mapStacks(chain locator.Chain, change func(locator.Stack) locator.Stack) locator.Chain {
	chain = slices.Clone(chain)
	for i := range chain {
		link := &chain[i]
		link.Stack = change(link.Stack)
		if link.Arg != nil && link.Arg.Chain != nil {
			arg := locator.Nested(mapStacks(link.Arg.Chain, change))
			link.Arg = &arg
		}
		for _, name := range slices.Sorted(maps.Keys(link.Options)) {
			if nested := link.Options[name].Chain; nested != nil {
				*link = link.With(name, locator.Nested(mapStacks(nested, change)))
			}
		}
	}
	return chain
}
