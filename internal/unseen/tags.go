package unseen

import (
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"math/bits"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// maxTags bounds the search among a constraint's tags, which tries every combination.
const maxTags = 8

// reserved are the tags that name a platform or keep a file out of every build. Setting one would break the build.
var reserved = strings.Fields(`ignore cgo race gccgo unix aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd
	plan9 solaris wasip1 windows 386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm`)

// Tags returns the given build tags, and the fewest more with which the go command builds the file on this platform.
func Tags(file string, given []string) (tags []string, ok bool) {
	if builds(file, given) {
		return given, true
	}
	named := namedTags(file)
	choices := make([]uint, 1<<min(len(named), maxTags))
	for i := range choices {
		choices[i] = uint(i)
	}
	slices.SortStableFunc(choices, func(a, b uint) int { return bits.OnesCount(a) - bits.OnesCount(b) })
	for _, choice := range choices {
		tags = slices.Clone(given)
		for i, tag := range named {
			if choice>>i&1 == 1 {
				tags = append(tags, tag)
			}
		}
		if builds(file, tags) {
			return tags, true
		}
	}
	return nil, false
}

// SplitTags reads the value of a -tags flag.
func SplitTags(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

// Effective returns the tags that the go command builds with: those of its -tags flag, or else those of GOFLAGS.
func Effective(given []string) (tags []string) {
	// go vet hands a tool this placeholder for the tags of GOFLAGS.
	if len(given) > 0 && given[0] != "<TagsFlag>" {
		return given
	}
	// A go command that does not run is reported by the load that follows.
	flags, _ := exec.Command("go", "env", "GOFLAGS").Output()
	for flag := range strings.FieldsSeq(string(flags)) {
		if list, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			tags = SplitTags(list)
		}
	}
	return tags
}

func builds(file string, tags []string) bool {
	context := build.Default
	context.BuildTags = tags
	match, err := context.MatchFile(filepath.Split(file))
	// A file with a faulty header is for the compiler to report.
	return match || err != nil
}

func namedTags(file string) (tags []string) {
	header, _ := parser.ParseFile(token.NewFileSet(), file, nil, parser.PackageClauseOnly|parser.ParseComments)
	if header == nil {
		return nil
	}
	for _, group := range header.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil {
				// Eval visits every tag.
				expr.Eval(func(tag string) bool {
					if !slices.Contains(reserved, tag) && !slices.Contains(tags, tag) && !strings.HasPrefix(tag, "go1.") {
						tags = append(tags, tag)
					}
					return false
				})
			}
		}
	}
	return tags
}
