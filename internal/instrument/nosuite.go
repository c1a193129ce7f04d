package instrument

import (
	gobuild "go/build"
	"go/build/constraint"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/healfix/healfix/runtime/plain"
)

// explainNoSuite says that nothing could be healed, and where the suites are that the command line missed.
func (b *build) explainNoSuite() {
	notef(b.stderr, "no tested package uses playwright-go, so there was nothing to heal")
	files, nested := scanHeaders(b.dir)
	given := strings.FieldsFunc(b.flag("tags"), func(r rune) bool { return r == ',' || r == ' ' })
	hints := map[string]bool{}
	for _, file := range files {
		context := gobuild.Default
		context.BuildTags = given
		dir, name := filepath.Split(file.path)
		if built, _ := context.MatchFile(dir, name); built || len(file.libraryImports()) == 0 {
			continue
		}
		for _, tag := range file.tags() {
			context.BuildTags = append(slices.Clone(given), tag)
			if built, _ := context.MatchFile(dir, name); built && tag != "ignore" {
				hints[b.shown(dir)+" is behind a build tag; add -tags "+strings.Join(context.BuildTags, ",")] = true
			}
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

// tags returns the tags that the file's build constraint names.
func (s source) tags() []string {
	var tags []string
	if expr, err := constraint.Parse(strings.TrimSpace(string(buildLine.Find(s.data)))); err == nil {
		// Eval visits every tag.
		expr.Eval(func(tag string) bool { tags = append(tags, tag); return true })
	}
	return tags
}
