package sidecar

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Size limits, far above real use. They hold for writing as for reading.
const (
	maxFileBytes = 32 << 20 // a baseline, decision or screenshot
	maxLogBytes  = 256 << 20
)

var (
	bom            = []byte("\uFEFF")
	conflictMarker = regexp.MustCompile(`(?m)^(?:<{7}|={7}|>{7})`)
)

// A FileError says that a file of the sidecar cannot be trusted, and what to do about it.
type FileError struct {
	Path string
	// Line counts from 1.
	Line          int
	Problem, Mend string
}

func (e *FileError) Error() string {
	return fmt.Sprintf("%s:%d: %s; %s", e.Path, e.Line, e.Problem, e.Mend)
}

func (s *Store) damaged(file string, line int, problem string) *FileError {
	mend := "restore the file from git, or delete it and run its test to record it again"
	switch folder, _, _ := strings.Cut(file, "/"); folder {
	case decisionFolder:
		mend = `restore the file from git, or delete it and decide again in "healfix review"`
	case logFolder, shotFolder:
		mend = "delete the file and run the tests again"
	}
	return &FileError{Path: s.path(file), Line: line, Problem: problem, Mend: mend}
}

func overLimit(limit int) string {
	return fmt.Sprintf("the file is over the limit of %d MiB", limit>>20)
}

// read returns a file of the sidecar.
func (s *Store) read(file string, limit int) (data []byte, err error) {
	var problem string
	err = s.within(func(root *os.Root) error {
		info, err := root.Stat(file)
		switch {
		case err != nil:
		case !info.Mode().IsRegular():
			problem = "not a regular file"
		case info.Size() > int64(limit):
			problem = overLimit(limit)
		default:
			data, err = root.ReadFile(file)
		}
		return err
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", s.path(file), cause(err))
	case problem != "":
		return nil, s.damaged(file, 1, problem)
	}
	return data, nil
}

// readJSON reads a whole file into value.
func (s *Store) readJSON(file string, value versioned) error {
	data, err := s.read(file, maxFileBytes)
	if err != nil {
		return err
	}
	return s.decodeVersioned(file, 1, bytes.TrimPrefix(data, bom), value)
}

// A stamp opens every file.
type stamp struct {
	Version int `json:"version"`
}

type versioned interface{ version() int }

func (s stamp) version() int { return s.Version }

// decodeVersioned blames a newer version first, because its fields may well be unknown here.
func (s *Store) decodeVersioned(file string, line int, data []byte, value versioned) error {
	err := s.decode(file, line, data, value)
	switch version := value.version(); {
	case version > Version:
		problem := fmt.Sprintf("a newer healfix wrote this file (format %d; this one reads %d)", version, Version)
		return &FileError{Path: s.path(file), Line: line, Problem: problem, Mend: "update healfix"}
	case err == nil && version != Version:
		return s.damaged(file, line, "the format version is missing")
	}
	return err
}

// decode reads one JSON value that starts at the given line of a file.
func (s *Store) decode(file string, line int, data []byte, value any) error {
	at := func(offset int, problem string) *FileError {
		return s.damaged(file, line+bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n")), problem)
	}
	if !utf8.Valid(data) {
		return at(len(data)-len(bytes.TrimLeftFunc(data, func(r rune) bool { return r != utf8.RuneError })), "the text is not UTF-8")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(value)
	rest := bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n")
	if err == nil && len(rest) == 0 {
		return nil
	}
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch marker := conflictMarker.FindIndex(data); {
	case marker != nil:
		conflict := at(marker[0], "git conflict markers")
		if !strings.HasPrefix(file, logFolder) {
			conflict.Mend = `keep either side ("git checkout --ours" or "--theirs" on this file)`
		}
		return conflict
	case err == nil:
		return at(len(data)-len(rest), "damaged: text follows the end of the JSON")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return at(len(bytes.TrimRight(data, "\r\n")), "damaged: the JSON is cut short")
	case errors.As(err, &syntax):
		return at(int(syntax.Offset)-1, "damaged: "+syntax.Error())
	case errors.As(err, &mismatch):
		key := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:] // the path before it has Go's names in it
		return at(int(mismatch.Offset), fmt.Sprintf("damaged: unexpected %.40s for %.80q", mismatch.Value, key))
	}
	problem := strings.TrimPrefix(err.Error(), "json: ")
	return at(bytes.Index(data, []byte(strings.TrimPrefix(problem, "unknown field "))), fmt.Sprintf("damaged: %.200s", problem))
}
