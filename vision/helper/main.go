//go:build tesseract && cgo

// Helper answers the OCR queries of one test process, in the format of package wire.
// It ends when its standard input closes, and so with its parent.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"

	"github.com/healfix/healfix/runtime/ocr/wire"
	"github.com/healfix/healfix/vision"
)

func main() {
	var tesseract vision.Tesseract
	queries, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var query wire.Query
		if err := queries.Decode(&query); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		var reply wire.Reply
		var err error
		if reply.Matches, err = vision.Find(&tesseract, query); err != nil {
			reply = wire.Reply{Error: err.Error()}
		}
		if err := replies.Encode(reply); err != nil {
			log.Fatal(err)
		}
	}
}
