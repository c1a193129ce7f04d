package main

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/healfix/healfix/runtime/browser"
)

// A word is what plain Tesseract read at one place.
type word struct {
	text string
	box  image.Rectangle
}

// readPlainly runs the tesseract program on a whole screenshot, in a page segmentation mode.
func readPlainly(screenshot []byte, mode string) ([]word, error) {
	cmd := exec.Command("tesseract", "stdin", "stdout", "--psm", mode, "tsv")
	cmd.Stdin, cmd.Env = bytes.NewReader(screenshot), append(os.Environ(), "OMP_THREAD_LIMIT=1")
	table, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("tesseract: %w", err)
	}
	var words []word
	for row := range strings.Lines(string(table)) {
		var w word
		var skip, width, height int
		var confidence float64
		// Only the rows of words have all twelve columns.
		if _, err := fmt.Sscan(row, &skip, &skip, &skip, &skip, &skip, &skip, &w.box.Min.X, &w.box.Min.Y, &width, &height, &confidence, &w.text); err == nil {
			w.box.Max = w.box.Min.Add(image.Pt(width, height))
			words = append(words, w)
		}
	}
	return words, nil
}

// findPlainly returns the first run of words that spells the text, as a simple OCR fallback would.
func findPlainly(words []word, text string, scale float64) (browser.Rect, bool) {
	wanted := strings.Fields(text)
	for i := 0; i+len(wanted) <= len(words); i++ {
		if slices.EqualFunc(words[i:i+len(wanted)], wanted, func(w word, text string) bool { return strings.EqualFold(w.text, text) }) {
			box := words[i].box
			return browser.Rect{X: float64(box.Min.X) / scale, Y: float64(box.Min.Y) / scale, W: float64(box.Dx()) / scale, H: float64(box.Dy()) / scale}, true
		}
	}
	return browser.Rect{}, false
}
