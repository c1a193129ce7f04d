package doctor

import (
	"errors"
	"os"
	"runtime"
	"strings"

	"github.com/healfix/healfix"
	"github.com/healfix/healfix/internal/ocrbuild"
	"github.com/healfix/healfix/internal/settings"
)

// checkTesseract builds the OCR helper if need be, which also turns OCR on under plain go test, and has it load each language.
func checkTesseract(languages []string) Finding {
	const subject, off = "Tesseract", "OCR is off, and all else works: "
	helper, err := ocrbuild.Repair(healfix.Sources)
	switch {
	case err == nil:
	case os.Getenv(settings.OCRHelperVariable) != "":
		return Finding{Fail, subject, err.Error(), "unset " + settings.OCRHelperVariable}
	case errors.Is(err, ocrbuild.ErrNoTesseract):
		return Finding{Note, subject, off + err.Error(), installTesseract()}
	default:
		if missing := ocrbuild.CheckHeaders(); missing != nil {
			return Finding{Note, subject, off + "a C++ compiler or Tesseract's headers are missing\n" + missing.Error(), installTesseract()}
		}
		return Finding{Fail, subject, err.Error(), `remove the cause, then run "healfix doctor" again`}
	}
	version, err := output("", helper, languages...)
	if err != nil {
		return Finding{Fail, subject, err.Error(), installLanguages(languages) + ", or correct ocr_languages or TESSDATA_PREFIX"}
	}
	return Finding{OK, subject, string(version) + ", reading " + strings.Join(languages, ", "), ""}
}

func installTesseract() string {
	const then = "\nthen run \"healfix doctor\" again"
	switch runtime.GOOS {
	case "darwin":
		return "brew install tesseract pkgconf" + then
	case "windows":
		return "in MSYS2, pacman -S mingw-w64-ucrt-x86_64-{gcc,pkgconf,tesseract-ocr,tesseract-data-eng}, and put its ucrt64\\bin on PATH" + then
	}
	return "sudo apt install tesseract-ocr libtesseract-dev libleptonica-dev g++, or your system's equivalent" + then
}

func installLanguages(languages []string) string {
	switch runtime.GOOS {
	case "darwin":
		return "brew install tesseract-lang"
	case "windows":
		const prefix = " mingw-w64-ucrt-x86_64-tesseract-data-"
		return "pacman -S" + prefix + strings.Join(languages, prefix)
	}
	const prefix = " tesseract-ocr-"
	return "sudo apt install" + prefix + strings.ReplaceAll(strings.Join(languages, prefix), "_", "-")
}
