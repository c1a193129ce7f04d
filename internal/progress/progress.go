// Package progress tells a person at a terminal what is taking time, and keeps out of pipes and logs.
package progress

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// Show puts one short line on w, if that is a terminal, until done is called.
func Show(w io.Writer, text string) (done func()) {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}
	}
	_, _ = io.WriteString(file, text)
	return func() { _, _ = io.WriteString(file, "\r"+strings.Repeat(" ", len(text))+"\r") }
}
