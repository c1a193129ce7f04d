//go:build tesseract && cgo

// Helper answers the OCR queries of one test process, in the format of package wire.
// It ends when its standard input closes, and so with its parent.
//
// Given languages as arguments, it only checks that they load, and prints Tesseract's version.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"

	"github.com/otiai10/gosseract/v2"

	"github.com/healfix/healfix/runtime/ocr/wire"
	"github.com/healfix/healfix/vision"
)

func main() {
	var tesseract vision.Tesseract
	log.SetFlags(0)
	if languages := os.Args[1:]; len(languages) > 0 {
		if _, _, err := tesseract.Recognize(image.NewGray(image.Rect(0, 0, 64, 64)), languages); err != nil {
			log.Fatal(err)
		}
		fmt.Println(gosseract.Version())
		return
	}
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
