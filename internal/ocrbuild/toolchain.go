package ocrbuild

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// A toolchain is what a build takes from the machine. When it changes, a failed build is worth another try.
type toolchain struct {
	compiler, cppFlags, linkFlags []string
	// installed changes when a compiler or headers are installed.
	installed []string
}

func findToolchain() toolchain {
	compiler := "g++"
	if runtime.GOOS == "darwin" {
		compiler = "clang++"
	}
	t := toolchain{
		compiler: strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("CXX")), compiler)),
		cppFlags: strings.Fields(os.Getenv("CGO_CPPFLAGS")), linkFlags: strings.Fields(os.Getenv("CGO_LDFLAGS")),
	}
	// gosseract knows only the system's folders and /usr/local, which leaves out Homebrew's and MSYS2's.
	includes := []string{"/usr/include", "/usr/local/include"}
	for _, library := range []string{"tesseract", "lept"} {
		if include, lib := pkgConfig(library, "includedir"), pkgConfig(library, "libdir"); include != "" && lib != "" {
			includes = append(includes, include)
			t.cppFlags, t.linkFlags = append(t.cppFlags, "-I"+include), append(t.linkFlags, "-L"+lib)
		}
	}
	program, _ := exec.LookPath(t.compiler[0])
	t.installed = []string{stamp(program)}
	for _, include := range includes {
		t.installed = append(t.installed, stamp(include+"/tesseract"), stamp(include+"/leptonica"))
	}
	return t
}

func pkgConfig(library, variable string) string {
	value, _ := exec.Command("pkg-config", "--variable="+variable, library).Output()
	return strings.TrimSpace(string(value))
}

// environ overrides what the user has set for their own module, such as vendoring or another platform.
func (t toolchain) environ() []string {
	return []string{
		"CGO_ENABLED=1", "GOWORK=off", "GOFLAGS=-mod=readonly -buildvcs=false",
		"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH,
		"CGO_CPPFLAGS=" + strings.Join(t.cppFlags, " "), "CGO_LDFLAGS=" + strings.Join(t.linkFlags, " "),
	}
}

// CheckHeaders reports whether a C++ compiler finds the headers of Tesseract and Leptonica.
func CheckHeaders() error {
	t := findToolchain()
	cmd := exec.Command(t.compiler[0], slices.Concat(t.compiler[1:], t.cppFlags, []string{"-I/usr/local/include", "-M", "-x", "c++", "-"})...)
	cmd.Stdin = strings.NewReader("#include <leptonica/allheaders.h>\n#include <tesseract/baseapi.h>\n")
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	if err := cmd.Run(); err != nil {
		first, _, _ := strings.Cut(complaint.String(), "\n")
		return fmt.Errorf("%s: %s", t.compiler[0], cmp.Or(first, err.Error()))
	}
	return nil
}
