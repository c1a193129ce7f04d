// Package doctor checks what healfix needs from a machine and a module, and names the mend for what is missing.
package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/healfix/healfix/internal/settings"
)

// A Status is how a check ended.
type Status string

// The statuses.
const (
	OK Status = "ok"
	// Note marks what healfix can do without, and a check that an earlier failure rules out.
	Note Status = "note"
	Fail Status = "FAIL"
)

// A Finding is the result of one check.
type Finding struct {
	Status          Status
	Subject, Detail string
	// Mend is empty if there is nothing to do, or if Detail says what.
	Mend string
}

// String aligns findings that are printed one below another.
func (f Finding) String() string {
	text := strings.TrimSpace(f.Detail)
	if f.Mend != "" {
		text += "\nmend: " + f.Mend
	}
	head := fmt.Sprintf("%-4s  %-13s  ", f.Status, f.Subject)
	return head + strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", len(head)))
}

func notChecked(subject, lack string) Finding {
	return Finding{Note, subject, "not checked without " + lack, ""}
}

// Examine checks the machine and the module that holds dir. It reports each finding at once, as some take seconds.
// It changes nothing in the module.
func Examine(dir string, report func(Finding)) {
	passed := func(f Finding) bool {
		report(f)
		return f.Status == OK
	}
	hasGo := passed(checkGo(dir))
	root, err := settings.ModuleRoot(dir)
	if err != nil {
		report(Finding{Fail, "module", err.Error(), ""})
		report(checkTesseract(settings.Default().OCRLanguages))
		return
	}

	if !hasGo {
		report(notChecked("playwright-go", "Go"))
	} else if lib, finding := checkLibrary(root); passed(finding) {
		for _, f := range lib.checkDriverAndBrowser(root) {
			report(f)
		}
	}

	s, err := settings.Load(root)
	if err != nil {
		report(Finding{Fail, "settings", err.Error(), ""})
		report(checkTesseract(settings.Default().OCRLanguages))
		report(notChecked("sidecar", "the settings"))
		return
	}
	report(Finding{OK, "settings", describe(s), ""})
	report(checkTesseract(s.OCRLanguages))
	report(checkSidecar(root, s.Dir))
}

// describe names the settings that differ from the defaults.
func describe(s settings.Settings) string {
	if changed := s.Environ(); len(changed) > 0 {
		return strings.Join(changed, "\n")
	}
	return "the defaults"
}

// output runs a program in dir. Its error is what the program wrote to stderr, if anything.
func output(dir, program string, args ...string) ([]byte, error) {
	// Long enough to download and compile playwright-go.
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(failed.Stderr)))
	}
	return bytes.TrimSpace(out), err
}
