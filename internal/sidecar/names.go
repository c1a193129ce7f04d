package sidecar

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/healfix/healfix/internal/locator"
)

// maxSlugBytes keeps whole paths clear of Windows' limit of 260 characters.
const maxSlugBytes = 64

// EventID returns the short id of a locator's call site in a test.
func EventID(test TestID, chain locator.Chain, stack locator.Stack) string {
	parts := []string{test.Package, test.Test, chain.String()}
	for _, site := range stack {
		parts = append(parts, site.String())
	}
	return digest(parts...)
}

// digest returns ten hex digits that stand for the parts.
func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:5])
}

// fileName is readable by its label, and distinct by its identity even where case is ignored.
func fileName(label string, identity ...string) string {
	return slug(label) + "-" + digest(identity...)
}

var windowsDevice = regexp.MustCompile(`(?i)^(?:con|prn|aux|nul|(?:com|lpt)\d)$`)

// slug keeps of a text what is safe in a file name on every system, and in a Go module.
func slug(text string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(text, "/", "--"), func(r rune) bool {
		return !unicode.IsLetter(r) && !strings.ContainsRune("0123456789-", r)
	})
	name := strings.TrimLeft(strings.Join(words, "_"), "-")
	if len(name) > maxSlugBytes {
		name = strings.ToValidUTF8(name[:maxSlugBytes], "")
	}
	if name == "" || windowsDevice.MatchString(name) {
		name += "_"
	}
	return name
}

// packageFolder returns the folder of a package's baselines. Packages may share one.
func packageFolder(pkg string) string {
	folder := baselineFolder
	if pkg != "." {
		for _, name := range strings.Split(pkg, "/") {
			folder += "/" + slug(name)
		}
	}
	return folder
}
