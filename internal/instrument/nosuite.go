package instrument

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/unseen"
	"github.com/healfix/healfix/runtime/plain"
)

// explainNoSuite says that nothing could be healed, and where the suites are that the command line missed.
func (b *build) explainNoSuite() {
	notef(b.stderr, "no tested package uses playwright-go, so there was nothing to heal")
	files, nested := scanHeaders(b.dir)
	given := unseen.SplitTags(b.flag("tags"))
	hints := map[string]bool{}
	for _, file := range files {
		if len(file.libraryImports()) == 0 {
			continue
		}
		if needed, _ := unseen.Tags(file.path, given); len(needed) > len(given) {
			hints[b.shown(filepath.Dir(file.path))+" is behind a build tag; add -tags "+strings.Join(needed, ",")] = true
		}
	}
	for _, dir := range nestedSuites(nested) {
		hints[b.shown(dir)+" is a module of its own; run healfix test there"] = true
	}
	for _, hint := range slices.Sorted(maps.Keys(hints)) {
		notef(b.stderr, "the suite in %s", hint)
	}
}

// shown returns a path as it goes into a message.
func (g *goTool) shown(path string) string {
	if rel, err := filepath.Rel(g.dir, path); err == nil && filepath.IsLocal(rel) {
		path = filepath.ToSlash(rel)
	}
	return plain.Line(path)
}
