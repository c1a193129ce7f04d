package sidecar

import (
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/healfix/healfix/internal/settings"
)

// A Log is the append-only file of one test process. It is safe for concurrent use.
// It holds no file open, and so needs no closing.
type Log struct {
	store  *Store
	header header
	source sources

	mutex sync.Mutex
	file  string // empty until the first write
	size  int64  // of the whole lines in file
	tests int
}

// A TestLog is the part of a log that belongs to one execution of one test.
type TestLog struct {
	log    *Log
	number int
	begin  begin
	// file is where the begin line stands, if anywhere yet.
	file string
	// lost says why a line is missing. The verdict then stays unknown: the line may have voided a heal.
	lost error
}

// NewLog returns a log for this process. Its file is made on the first write.
func (s *Store) NewLog(tags []string) *Log {
	return &Log{
		store:  s,
		header: header{stamp{Version}, os.Getenv(settings.RunVariable), tags},
		source: sources{root: s.Root, lines: map[string][][]byte{}},
	}
}

// Begin notes that a test has started. If that cannot be written, the next write tries again and reports it.
func (l *Log) Begin(test TestID) *TestLog {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.tests++
	t := &TestLog{log: l, number: l.tests, begin: begin{test, time.Now().UTC(), filtered(flag.CommandLine, test.Test)}}
	_ = t.append(nil)
	return t
}

// Event writes an event at once. It fills in the test, each Site.Sum, and the id and time where those are missing.
func (t *TestLog) Event(event Event) error {
	source := &t.log.source
	event.TestID, event.Verdict = t.begin.TestID, ""
	event.Stack, event.Locator = source.stack(event.Stack), mapStacks(event.Locator, source.stack)
	if event.ID == "" {
		event.ID = EventID(event.TestID, event.Locator, event.Stack)
	}
	if event.Time.IsZero() {
		event.Time = time.Now()
	}
	event.Time = event.Time.UTC()
	line, err := encodeLine(record{Test: t.number, Event: &event})

	t.log.mutex.Lock()
	defer t.log.mutex.Unlock()
	if err == nil {
		err = t.append(line)
	}
	if err != nil {
		t.lost = err
	}
	return err
}

// End writes the test's uses and its verdict. An empty verdict stays unknown.
func (t *TestLog) End(verdict Verdict, uses []Use) error {
	var lines []byte
	if len(uses) > 0 {
		lines, _ = encodeLine(record{Test: t.number, Uses: packUses(uses, &t.log.source)}) // plain fields always encode
	}
	if verdict != "" {
		line, _ := encodeLine(record{Test: t.number, Verdict: verdict})
		lines = append(lines, line...)
	}
	t.log.mutex.Lock()
	defer t.log.mutex.Unlock()
	if t.lost != nil {
		return fmt.Errorf("the verdict stays unknown, because an event was lost: %w", t.lost)
	}
	return t.append(lines)
}

// append writes whole lines, after whichever of the header and the begin line is still missing.
func (t *TestLog) append(lines []byte) error {
	l := t.log
	file, err := l.open(t.begin.Package)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var data []byte
	if l.size == 0 {
		data, _ = encodeLine(l.header) // plain fields always encode
	}
	if t.file != l.file {
		if t.file != "" {
			t.lost = fmt.Errorf("%s was removed while the test ran", l.store.path(t.file))
			return t.lost
		}
		line, _ := encodeLine(record{Test: t.number, Begin: &t.begin})
		data = append(data, line...)
	}
	data = append(data, lines...)
	if l.size+int64(len(data)) > maxLogBytes {
		return fmt.Errorf("cannot write %s: %s; run fewer tests at a time", file.Name(), overLimit(maxLogBytes))
	}
	if _, err := file.WriteAt(data, l.size); err != nil {
		_ = file.Truncate(l.size) // half a line would damage the log once there is room again
		return writeError(file.Name(), err)
	}
	l.size += int64(len(data))
	t.file = l.file
	return nil
}

// open starts a new file when there is none, or when it has been removed.
func (l *Log) open(pkg string) (*os.File, error) {
	if l.file != "" {
		file, err := os.OpenFile(l.store.path(l.file), os.O_WRONLY, 0)
		if !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	if _, err := l.store.Folder(logFolder); err != nil {
		return nil, err
	}
	l.store.trimLogs(pkg)
	name := logPrefix(pkg) + time.Now().UTC().Format("20060102T150405.000000") + "-" + strings.ToLower(rand.Text()[:8]) + logSuffix
	file, err := os.OpenFile(l.store.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, writeError(l.store.path(name), err)
	}
	l.file, l.size = name, 0
	return file, nil
}

// logPrefix starts the paths of a package's logs, which then sort by age.
func logPrefix(pkg string) string { return logFolder + "/" + fileName(pkg, pkg) + "-" }
