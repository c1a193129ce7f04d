package instrument

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/healfix/healfix/internal/progress"
)

// runtimeFolder holds the runtime in a cached tree, beside playwright-go's files.
const runtimeFolder = "healfix"

// mountLibrary gives the build a playwright-go with the hook, and a runtime made for it, whose import path it returns.
func (b *build) mountLibrary(library *listed, host *listedModule) (prefix string, err error) {
	if b.downloaded(library.Dir) {
		return b.replaceLibrary(library)
	}
	return b.overlayLibrary(library, host)
}

// replaceLibrary swaps a playwright-go in the module cache for a copy that also holds the runtime.
// The replace directive exists only in the overlay.
func (b *build) replaceLibrary(library *listed) (prefix string, err error) {
	prefix = library.ImportPath + "/" + runtimeFolder
	dir, err := b.generate(library, prefix, func(name string) bool {
		return name == "go.mod" || path.Ext(name) == ".go" || slices.Contains(library.EmbedFiles, name)
	})
	if err != nil {
		return "", err
	}
	inWorkspace := b.vars.GOWORK != "" && b.vars.GOWORK != "off"
	file := b.abs(cmp.Or(b.flag("modfile"), b.vars.GOMOD))
	if inWorkspace {
		file = b.vars.GOWORK
	}
	data, err := b.overlay.read(file)
	if err != nil {
		return "", err
	}
	if data, err = addReplace(file, data, inWorkspace, library.Module, dir); err != nil {
		return "", err
	}
	// go list has already made any update that -mod=mod allows, and an overlaid go.mod cannot take one.
	if b.flag("mod") == "mod" {
		b.line = b.line.with("mod", "readonly")
	}
	return prefix, b.overlay.put(file, data)
}

func addReplace(file string, data []byte, isWork bool, module *listedModule, dir string) ([]byte, error) {
	if isWork {
		work, err := modfile.ParseWork(file, data, nil)
		if err != nil {
			return nil, err
		}
		err = work.AddReplace(module.Path, module.Version, dir, "")
		return modfile.Format(work.Syntax), err
	}
	mod, err := modfile.Parse(file, data, nil)
	if err != nil {
		return nil, err
	}
	err = mod.AddReplace(module.Path, module.Version, dir, "")
	return modfile.Format(mod.Syntax), err
}

// overlayLibrary hooks a vendored or local playwright-go where it lies. A vendor folder admits no new
// package, so the runtime appears in the tested module.
func (b *build) overlayLibrary(library *listed, host *listedModule) (prefix string, err error) {
	folder := path.Join(".healfix", "cache", owner(library))
	prefix = host.Path + "/" + folder
	dir, err := b.generate(library, prefix, func(string) bool { return false })
	if err != nil {
		return "", err
	}
	b.uncoverable = append(b.uncoverable, library)
	var unwritable error
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		seenAt := filepath.Join(library.Dir, name)
		if rest, ok := strings.CutPrefix(name, runtimeFolder+"/"); ok {
			seenAt = filepath.Join(host.Dir, folder, rest)
			// vet changes into each package's folder, so that must exist, though it stays empty.
			unwritable = cmp.Or(unwritable, os.MkdirAll(filepath.Dir(seenAt), 0o777))
		}
		b.overlay.Replace[seenAt] = filepath.Join(dir, name)
		return nil
	})
	if unwritable != nil && b.flag("vet") != "off" {
		notef(b.stderr, "go test runs with -vet=off, because vet needs a folder that cannot be made: %v", unwritable)
		b.line = b.line.with("vet", "off")
	}
	return prefix, err
}

// owner tells playwright-go's two import paths apart.
func owner(library *listed) string { return path.Base(path.Dir(library.ImportPath)) }

// generate returns a cached folder with the library's files that keep accepts, its hooked files, and the runtime.
func (b *build) generate(library *listed, prefix string, keep func(name string) bool) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	inputs := []string{self}
	for _, name := range library.GoFiles {
		inputs = append(inputs, b.overlay.actual(filepath.Join(library.Dir, name)))
	}
	return b.cache.get(prefix, inputs, func() (tree, error) {
		defer progress.Show(b.stderr, "healfix: preparing the shim for playwright-go "+library.Module.Version+"...")()
		files, err := readTree(os.DirFS(library.Dir), ".", keep)
		if err != nil {
			return nil, err
		}
		hooked, err := hookLibrary(library, b.overlay.read)
		if err != nil {
			return nil, err
		}
		api, err := b.loadTypes(library)
		if err != nil {
			return nil, err
		}
		runtime, err := runtimeFor(api)
		if err != nil {
			return nil, err
		}
		// The settings reach the tests as environment variables instead.
		delete(runtime, tomlFile)
		if err := runtime.relocate(prefix, library.ImportPath, ""); err != nil {
			return nil, err
		}
		maps.Copy(files, hooked)
		files.add(runtimeFolder, runtime)
		return files, nil
	})
}
