package instrument

import (
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/healfix/healfix"
	"github.com/healfix/healfix/internal/pwtypes"
)

// A runtime file that imported anything else would not compile in a user's module.
func TestRuntimeIsSelfContained(t *testing.T) {
	for _, folder := range runtimeFolders {
		files, err := readTree(healfix.Sources, folder, func(name string) bool { return path.Ext(name) == ".go" })
		if err != nil {
			t.Fatal(err)
		}
		for name, data := range files {
			file, err := parser.ParseFile(token.NewFileSet(), name, data, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, spec := range file.Imports {
				imported := importPath(spec)
				own, isOwn := strings.CutPrefix(imported, ownModule+"/")
				switch {
				case !strings.Contains(imported, "."):
				case isOwn && slices.ContainsFunc(runtimeFolders, func(folder string) bool { return strings.HasPrefix(own+"/", folder+"/") }):
				case pwtypes.IsPackage(imported) && path.Dir(name) == healPackage[1:]:
				case imported == tomlModule && name == tomlFile:
				default:
					t.Errorf("%s imports %s", name, imported)
				}
			}
		}
	}
}

func TestRelocateKeepsBuildConstraints(t *testing.T) {
	language, err := ownLanguage()
	if err != nil {
		t.Fatal(err)
	}
	files := tree{"a.go": []byte("//go:build linux || darwin\n\npackage a\n\nimport _ \"" + ownModule + "/strategies\"\n")}
	want := "//go:build " + language + " && (linux || darwin)\n\npackage a\n\nimport _ \"example.com/x/strategies\"\n"
	if err := files.relocate("example.com/x", "", ""); err != nil || string(files["a.go"]) != want {
		t.Errorf("%v\ngot  %q\nwant %q", err, files["a.go"], want)
	}
}
