// Package ptytest lets a test be the person at a command's terminal.
package ptytest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// patience covers a first build on a busy machine.
const patience = 5 * time.Minute

// A Session is a command with a pseudo-terminal of its own.
type Session struct {
	t        testing.TB
	cmd      *exec.Cmd
	terminal *os.File
	output   chan string
	unseen   string
}

// Start runs the command, which is killed if it outlasts the test.
func Start(t testing.TB, cmd *exec.Cmd) *Session {
	t.Helper()
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	s := &Session{t: t, cmd: cmd, terminal: terminal, output: make(chan string, 1024)}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = terminal.Close()
	})
	go func() {
		defer close(s.output)
		buffer := make([]byte, 4096)
		for {
			n, err := terminal.Read(buffer)
			if err != nil {
				return
			}
			s.output <- string(buffer[:n])
		}
	}()
	return s
}

// Expect waits for the text, and returns the output from the last expected text to the end of this one.
func (s *Session) Expect(text string) string {
	s.t.Helper()
	for !strings.Contains(s.unseen, text) {
		if !s.read() {
			s.t.Fatalf("the command ended without printing %q:\n%s", text, s.unseen)
		}
	}
	before, after, _ := strings.Cut(s.unseen, text)
	s.unseen = after
	return before + text
}

// Type sends keys to the terminal.
func (s *Session) Type(keys string) {
	s.t.Helper()
	if _, err := s.terminal.WriteString(keys); err != nil {
		s.t.Fatal(err)
	}
}

// Converse alternates between a text to expect and keys to type.
func (s *Session) Converse(turns ...string) {
	s.t.Helper()
	for i, text := range turns {
		if i%2 == 0 {
			s.Expect(text)
		} else {
			s.Type(text)
		}
	}
}

// Wait returns the rest of the output, and how the command ended.
func (s *Session) Wait() (string, error) {
	s.t.Helper()
	for s.read() {
	}
	return s.unseen, s.cmd.Wait()
}

func (s *Session) read() (more bool) {
	s.t.Helper()
	select {
	case text, open := <-s.output:
		s.unseen += text
		return open
	case <-time.After(patience):
		s.t.Fatalf("the command has been silent for %v after:\n%s", patience, s.unseen)
		return false
	}
}
