//go:build tesseract && cgo

package vision

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"github.com/otiai10/gosseract/v2"
)

// Tesseract is a Recognizer. Its zero value is ready for use, by one goroutine at a time.
type Tesseract struct {
	client *gosseract.Client
}

// Recognize implements Recognizer. The confidence is that of the least sure word.
func (t *Tesseract) Recognize(line *image.Gray, languages []string) (text string, confidence float64, err error) {
	if err := t.load(languages); err != nil {
		return "", 0, err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, line); err != nil {
		return "", 0, err
	}
	if err := t.client.SetImageFromBytes(encoded.Bytes()); err != nil {
		return "", 0, err
	}
	boxes, err := t.client.GetBoundingBoxes(gosseract.RIL_WORD)
	if err != nil {
		return "", 0, fmt.Errorf("tesseract cannot load %s: %w", strings.Join(languages, "+"), err)
	}
	var words []string
	confidence = 1
	for _, box := range boxes {
		words = append(words, box.Word)
		if !strayMark(box.Word) {
			confidence = min(confidence, box.Confidence/100)
		}
	}
	return strings.Join(words, " "), confidence, nil
}

func (t *Tesseract) load(languages []string) error {
	// Tesseract stops at the first language that is fairly sure, and English reads "ä" as "a" with no doubt at all.
	if i := slices.Index(languages, "eng"); i >= 0 {
		languages = slices.Concat(languages[:i], languages[i+1:], languages[i:i+1])
	}
	if t.client != nil && slices.Equal(t.client.Languages, languages) {
		return nil
	}
	t.Close()
	// Tesseract passes over a missing language in silence as long as another one loads.
	if len(languages) > 1 {
		installed, err := gosseract.GetAvailableLanguages()
		if err != nil {
			return err
		}
		for _, language := range languages {
			if !slices.Contains(installed, language) {
				return fmt.Errorf("tesseract cannot load %s", language)
			}
		}
	}
	t.client = gosseract.NewClient()
	t.client.Variables["tessedit_pageseg_mode"] = fmt.Sprint(int(gosseract.PSM_SINGLE_LINE))
	// The text is black on white already; trying it the other way round would double the time.
	t.client.Variables["tessedit_do_invert"] = "0"
	return t.client.SetLanguage(languages...)
}

// Close frees the loaded languages.
func (t *Tesseract) Close() {
	if t.client != nil {
		_ = t.client.Close()
		t.client = nil
	}
}
