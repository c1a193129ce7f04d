package vetdriver

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/types"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/pwtypes"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/unseen"
)

// Version answers the go command's -V=full. The build id is new each time, which switches off vet's cache.
// That cache knows nothing of the sidecar, forgets the findings of a package that it first met as a
// dependency, and shows an analyzer's error only once.
func Version() string { return "healvet version devel buildID=" + rand.Text() }

// DescribeFlags answers the go command's -flags, so that it passes these on.
func DescribeFlags(w io.Writer, flags *flag.FlagSet) error {
	var described []map[string]any
	flags.VisitAll(func(f *flag.Flag) {
		_, isBool := f.Value.(interface{ IsBoolFlag() bool })
		described = append(described, map[string]any{"Name": f.Name, "Bool": isBool, "Usage": f.Usage})
	})
	return json.NewEncoder(w).Encode(described)
}

// Unit checks the one package that go vet or go fix describes in a file.
// It reports whether it printed findings that the go command will not count itself.
func (d Driver) Unit(configFile string) (found bool, err error) {
	var config unitchecker.Config
	if err := readJSON(configFile, &config); err != nil {
		return false, err
	}
	// Only a package that can reach playwright-go leaves facts, so most end here, unread.
	if len(config.PackageVetx) == 0 && !slices.ContainsFunc(slices.Collect(maps.Values(config.ImportMap)), pwtypes.IsPackage) {
		if config.VetxOnly {
			return false, nil
		}
		return false, d.checkUnseenOnce(config.Dir, configFile)
	}
	u, err := unitOf(&config)
	if err != nil {
		return false, err
	}
	c, err := u.check(nil)
	if err != nil {
		return false, err
	}
	findings, err := c.analyze(d.Analyzers, config.VetxOnly)
	if err != nil {
		return false, err
	}
	data, err := json.Marshal(c.facts)
	if err != nil {
		return false, err
	}
	if err := os.WriteFile(config.VetxOutput, data, 0o600); err != nil || len(findings) == 0 {
		return false, err
	}
	return !d.Fix && !d.JSON, d.answer(&config, c, findings)
}

func unitOf(config *unitchecker.Config) (*unit, error) {
	compiled := newExports()
	u := &unit{
		id: config.ID, path: config.ImportPath, files: config.GoFiles, goVersion: config.GoVersion,
		module: config.Module, fset: compiled.fset, imported: map[string]facts{},
		importer: func(path string) (*types.Package, error) {
			return compiled.load(config.ImportMap[path], config.PackageFile[config.ImportMap[path]])
		},
	}
	if u.module == nil {
		u.module = &analysis.Module{Path: config.ModulePath, Version: config.ModuleVersion} // Go 1.26 sets only these
	}
	for path, file := range config.PackageVetx {
		var imported facts
		if err := readJSON(file, &imported); err != nil {
			return nil, err
		}
		u.imported[path] = imported
	}
	return u, nil
}

// answer hands the findings to the go command, in the form that it asked for.
func (d Driver) answer(config *unitchecker.Config, c *checked, findings []Finding) error {
	if !d.Fix && !d.JSON {
		return printText(os.Stderr, config.Dir, findings)
	}
	var out bytes.Buffer
	if !d.Fix {
		if err := printJSON(&out, findings); err != nil {
			return err
		}
		return writeStdout(config, out.Bytes())
	}
	changes, _, err := c.fix(findings)
	if err != nil {
		return err
	}
	if d.Diff {
		return writeStdout(config, []byte(patch.Diff(config.Dir, changes)))
	}
	archive := zip.NewWriter(&out)
	for _, change := range changes {
		entry, err := archive.Create(change.File)
		if err == nil {
			_, err = entry.Write(change.After)
		}
		if err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(config.FixArchive, out.Bytes(), 0o600)
}

func writeStdout(config *unitchecker.Config, data []byte) error {
	if config.Stdout == "" {
		_, err := os.Stdout.Write(data)
		return err
	}
	return os.WriteFile(config.Stdout, data, 0o600)
}

// checkUnseenOnce looks for a hidden suite in the module of dir. A unit cannot see what else the go command
// was asked for, so the first of each run does it, and leaves a mark in the run's temporary folder.
func (d Driver) checkUnseenOnce(dir, configFile string) error {
	root, err := settings.ModuleRoot(dir)
	if err != nil {
		return err
	}
	mark := filepath.Join(filepath.Dir(filepath.Dir(configFile)), fmt.Sprintf("healvet-%d-%s", os.Getppid(), filepath.Base(root)))
	if errors.Is(os.Mkdir(mark, 0o700), fs.ErrExist) {
		return nil
	}
	return unseen.Check(root, d.Tags)
}

func readJSON(file string, into any) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}
