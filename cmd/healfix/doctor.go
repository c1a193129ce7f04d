package main

import (
	"flag"
	"fmt"

	"github.com/healfix/healfix/internal/doctor"
)

func init() {
	register(command{
		name: "doctor", summary: "check Go, the driver, a browser, Tesseract and the sidecar",
		help: `Doctor checks what healfix needs on this machine and in this module, and names the mend for
each thing that is missing. It starts the module's own playwright-go, its driver and a browser.
Where Tesseract is installed it builds the OCR helper, which turns OCR on under plain go test too.
The status is 1 if a check fails. A note, as for a machine without Tesseract, leaves it at 0.

Example:
  healfix doctor`,
		run: runDoctor,
	})
}

func runDoctor(flags *flag.FlagSet, args []string) error {
	if err := parseFlagsOnly(flags, args); err != nil {
		return err
	}
	var status error
	doctor.Examine(".", func(f doctor.Finding) {
		fmt.Println(f)
		if f.Status == doctor.Fail {
			status = statusFindings
		}
	})
	return status
}
