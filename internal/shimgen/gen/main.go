// Gen writes the generated files of runtime/heal into the folder it is given, for the playwright-go of this module.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/packages"

	"github.com/healfix/healfix/internal/shimgen"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gen FOLDER")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(dir string) error {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, "github.com/mxschmitt/playwright-go")
	if err != nil {
		return err
	}
	if packages.PrintErrors(loaded) > 0 {
		return errors.New("cannot load playwright-go")
	}
	files, err := shimgen.Generate(loaded[0].Types)
	if err != nil {
		return err
	}
	for name, source := range files {
		if err := os.WriteFile(filepath.Join(dir, name), source, 0o644); err != nil {
			return err
		}
	}
	return nil
}
