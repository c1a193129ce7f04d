package instrument

import (
	"slices"
	"strconv"
	"strings"
)

// mayBeCovered reports whether the cover tool may read the package. That tool takes no notice of overlays.
func (b *build) mayBeCovered(p *listed) bool {
	on, _ := strconv.ParseBool(b.flag("cover"))
	return b.flag("coverpkg") != "" || !p.DepOnly && (on || b.flag("covermode") != "" || b.flag("coverprofile") != "")
}

// narrowCoverage spells out -coverpkg where its patterns could take in overlaid packages: unlike other patterns,
// they match inside folders whose names begin with a dot.
func (b *build) narrowCoverage() error {
	patterns := strings.Split(b.flag("coverpkg"), ",")
	wide := func(pattern string) bool {
		return strings.Contains(pattern, "...") || pattern == "all" || pattern == "work"
	}
	if len(b.uncoverable) == 0 || !slices.ContainsFunc(patterns, wide) {
		return nil
	}
	matched, err := b.list(append([]string{"-find"}, patterns...)...)
	if err != nil {
		return err
	}
	var covered []string
	for _, p := range matched {
		same := func(other *listed) bool { return other.ImportPath == p.ImportPath }
		if slices.ContainsFunc(b.packages, same) && !slices.ContainsFunc(b.uncoverable, same) {
			covered = append(covered, p.ImportPath)
		}
	}
	b.line = b.line.with("coverpkg", strings.Join(covered, ","))
	return nil
}
