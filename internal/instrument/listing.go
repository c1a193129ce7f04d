package instrument

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/pwtypes"
)

// A listed is a package as go list describes it.
type listed struct {
	ImportPath, Name, Dir, ForTest                 string
	DepOnly, Standard                              bool
	Imports                                        []string
	GoFiles, TestGoFiles, XTestGoFiles, EmbedFiles []string
	Module                                         *listedModule
}

type listedModule struct {
	Path, Version, Dir string
	Main               bool
	Replace            *listedModule
}

// A listing holds packages, dependencies first.
type listing []*listed

// list runs go list. Faults in packages are left for the compiler to report.
func (g *goTool) list(args ...string) (listing, error) {
	const fields = "ImportPath,Name,Dir,ForTest,DepOnly,Standard,Imports,GoFiles,TestGoFiles,XTestGoFiles,EmbedFiles,Module"
	out, err := g.output(slices.Concat([]string{"list", "-e", "-json=" + fields}, g.loadFlags, args)...)
	if err != nil {
		return nil, err
	}
	var all listing
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(listed)
		if err := decoder.Decode(p); err != nil {
			return nil, err
		}
		if p.Dir != "" && !p.Standard {
			all = append(all, p)
		}
	}
	return all, nil
}

func (l listing) where(keep func(*listed) bool) listing {
	return slices.DeleteFunc(slices.Clone(l), func(p *listed) bool { return !keep(p) })
}

// libraries returns playwright-go, under each of its import paths that occurs.
func (l listing) libraries() listing {
	return l.where(func(p *listed) bool { return pwtypes.IsPackage(p.ImportPath) && len(p.GoFiles) > 0 })
}

// shims returns the copies of package heal for a library that the user's code already imports.
func (l listing) shims(library *listed) listing {
	return l.where(func(p *listed) bool { return strings.HasSuffix(p.ImportPath, healPackage) && p.imports(library) })
}

// tested returns the packages whose tests will run.
func (l listing) tested() listing {
	return l.where(func(p *listed) bool {
		return !p.DepOnly && p.ForTest == "" && len(p.TestGoFiles)+len(p.XTestGoFiles) > 0
	})
}

// dependents returns the import paths that lead to target. A test binary's is its package's with ".test" added.
func (l listing) dependents(target string) map[string]bool {
	importers := map[string][]string{}
	for _, p := range l {
		for _, path := range p.Imports {
			importers[path] = append(importers[path], p.ImportPath)
		}
	}
	found := map[string]bool{}
	for queue := importers[target]; len(queue) > 0; queue = queue[1:] {
		if !found[queue[0]] {
			found[queue[0]] = true
			queue = append(queue, importers[queue[0]]...)
		}
	}
	return found
}

func (p *listed) imports(other *listed) bool { return slices.Contains(p.Imports, other.ImportPath) }
