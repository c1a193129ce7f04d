package assist

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/healfix/healfix/runtime/plain"
)

// A console is the terminal, for as long as it is this process's turn.
type console struct {
	terminal *terminal
	turn     io.Closer
	end      time.Time
	// unread is input that came with the previous line.
	unread string
}

// openConsole waits for the terminal, but not past end.
func openConsole(end time.Time) (*console, error) {
	terminal, err := openTerminal()
	if err != nil {
		return nil, err
	}
	c := &console{terminal: terminal, end: end}
	if err = c.awaitTurn(); err == nil {
		// What was typed before the question was shown is no answer to it.
		err = terminal.discardInput()
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *console) awaitTurn() (err error) {
	for ; time.Now().Before(c.end); time.Sleep(pollInterval) {
		if c.turn, err = tryTurn(); c.turn != nil || err != nil {
			return err
		}
	}
	return errTestTimeout
}

func (c *console) close() {
	c.terminal.close()
	if c.turn != nil {
		_ = c.turn.Close()
	}
}

// say prints a line. Every argument is made plain, since most come from the page.
func (c *console) say(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		safe[i] = plain.Line(fmt.Sprint(arg))
	}
	c.terminal.write(fmt.Sprintf(format+"\n", safe...), c.deadline())
}

// deadline is when a wait that starts now must end.
func (c *console) deadline() time.Time {
	if deadline := time.Now().Add(answerLimit); deadline.Before(c.end) {
		return deadline
	}
	return c.end
}

// prompt returns the next line that the person types.
func (c *console) prompt(text string) (string, error) {
	deadline := c.deadline()
	c.terminal.write(text, deadline)
	// A terminal in raw mode ends lines with a carriage return.
	for !strings.ContainsAny(c.unread, "\r\n") {
		more, err := c.terminal.read(deadline)
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded) && deadline.Equal(c.end):
			return "", errTestTimeout
		case errors.Is(err, os.ErrDeadlineExceeded):
			return "", fmt.Errorf("no answer within %v", answerLimit)
		case err != nil:
			return "", err
		}
		c.unread += strings.ReplaceAll(more, "\r\n", "\n")
	}
	at := strings.IndexAny(c.unread, "\r\n")
	line := c.unread[:at]
	c.unread = c.unread[at+1:]
	return strings.TrimSpace(line), nil
}

var (
	errNoTerminal = errors.New("there is no terminal")
	errEndOfInput = errors.New("the terminal's input has ended")
)
