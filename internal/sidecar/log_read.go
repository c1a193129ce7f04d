package sidecar

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A logIndex is a log with its events and uses not yet decoded. Most are superseded, and never will be.
type logIndex struct {
	header
	file       string
	size       int
	executions []*execution
}

type execution struct {
	begin
	log     *logIndex
	number  int
	verdict Verdict
	bulk    []logLine
}

type logLine struct {
	number int
	text   []byte
}

// indexLogs reads the logs whose paths start with prefix.
func (s *Store) indexLogs(prefix string) ([]*logIndex, error) {
	files, err := s.listLogs(prefix)
	if err != nil {
		return nil, err
	}
	return readEach(files, s.indexLog)
}

func (s *Store) listLogs(prefix string) ([]string, error) {
	files, err := s.list(logFolder, logSuffix, false)
	return slices.DeleteFunc(files, func(file string) bool { return !strings.HasPrefix(file, prefix) }), err
}

func (s *Store) indexLog(file string) (*logIndex, error) {
	data, err := s.read(file, maxLogBytes)
	if err != nil {
		return nil, err
	}
	return s.parseLog(file, data)
}

func (s *Store) parseLog(file string, data []byte) (*logIndex, error) {
	log := &logIndex{file: file, size: len(data)}
	byNumber := map[int]*execution{}
	data = bytes.TrimPrefix(data, bom)
	for number := 1; len(data) > 0; number++ {
		text, rest, ended := bytes.Cut(data, []byte("\n"))
		data = rest
		var err error
		switch {
		case len(bytes.TrimSpace(text)) == 0, !ended && cutOff(text):
		case log.Version == 0:
			err = s.decodeVersioned(file, number, text, &log.header)
		default:
			err = s.indexLine(log, byNumber, logLine{number, text})
		}
		if err != nil {
			return nil, err
		}
	}
	return log, nil
}

// cutOff reports whether text is the start of a line, as a kill or a writer still at work leaves it.
func cutOff(text []byte) bool {
	return text[0] == '{' && errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

func (s *Store) indexLine(log *logIndex, byNumber map[int]*execution, line logLine) error {
	var r record
	test, bulk := bulkLine(line.text)
	if !bulk {
		if err := s.decode(log.file, line.number, line.text, &r); err != nil {
			return err
		}
		test, bulk = r.Test, r.Event != nil || r.Uses != nil
	}
	switch run := byNumber[test]; {
	case run == nil && r.Begin != nil:
		byNumber[test] = &execution{begin: *r.Begin, log: log, number: test}
		log.executions = append(log.executions, byNumber[test])
	case run == nil:
		return s.damaged(log.file, line.number, fmt.Sprintf("damaged: test %d never began", test))
	case bulk:
		run.bulk = append(run.bulk, line)
	case slices.Contains(verdicts, r.Verdict):
		run.verdict = r.Verdict
	default:
		return s.damaged(log.file, line.number, "damaged: neither an event, uses nor a known verdict")
	}
	return nil
}

// bulkLine recognises a line of an event or of uses by its first bytes.
func bulkLine(text []byte) (test int, ok bool) {
	rest, ok := bytes.CutPrefix(text, []byte(`{"test":`))
	digits, rest, _ := bytes.Cut(rest, []byte(","))
	if !ok || !bytes.HasPrefix(rest, []byte(`"event":{`)) && !bytes.HasPrefix(rest, []byte(`"uses":{`)) {
		return 0, false
	}
	test, err := strconv.Atoi(string(digits))
	return test, err == nil
}

// load decodes an execution's events and uses.
func (s *Store) load(e *execution) (TestRun, error) {
	run := TestRun{TestID: e.TestID, Started: e.Time, Tags: e.log.Tags, Verdict: e.verdict}
	for _, line := range e.bulk {
		var r record
		if err := s.decode(e.log.file, line.number, line.text, &r); err != nil {
			return run, err
		}
		if event := r.Event; event != nil {
			if !slices.Contains(outcomes, event.Outcome) {
				return run, s.damaged(e.log.file, line.number, fmt.Sprintf("damaged: unknown outcome %.40q", event.Outcome))
			}
			event.TestID, event.Verdict = e.TestID, e.verdict
			run.Events = append(run.Events, *event)
		}
		if r.Uses != nil {
			uses, err := r.Uses.unpack()
			if err != nil {
				return run, s.damaged(e.log.file, line.number, "damaged: "+err.Error())
			}
			run.Uses = append(run.Uses, uses...)
		}
	}
	voidHeals(run.Events)
	return run, nil
}

// voidHeals marks the heals of each voided locator, and of the locators built on it.
func voidHeals(events []Event) {
	for _, void := range events {
		if void.Outcome != Voided {
			continue
		}
		key := void.Locator.String() + "."
		for i, event := range events {
			if (event.Outcome == Healed || event.Outcome == Followed) && strings.HasPrefix(event.Locator.String()+".", key) {
				events[i].Unproven = "the original locator turned up later as another element"
			}
		}
	}
}
