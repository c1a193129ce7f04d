package assist

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

type terminal struct{ in, out *os.File }

func openTerminal() (*terminal, error) {
	in, err := os.OpenFile("CONIN$", os.O_RDWR, 0)
	if err != nil {
		return nil, errNoTerminal
	}
	out, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		_ = in.Close()
		return nil, errNoTerminal
	}
	return &terminal{in, out}, nil
}

func (t *terminal) close() {
	_ = t.out.Close()
	// Closing waits for a read that could not be cancelled.
	go func() { _ = t.in.Close() }()
}

// read returns some input, or os.ErrDeadlineExceeded.
func (t *terminal) read(deadline time.Time) (string, error) {
	handle := syscall.Handle(t.in.Fd())
	input := make(chan string, 1)
	go func() {
		buffer := make([]byte, 4096)
		n, _ := t.in.Read(buffer)
		input <- string(buffer[:n])
	}()
	select {
	case text := <-input:
		if text == "" {
			return "", errEndOfInput
		}
		return text, nil
	case <-time.After(time.Until(deadline)):
		_ = syscall.CancelIoEx(handle, nil)
		return "", os.ErrDeadlineExceeded
	}
}

var flushConsoleInput = syscall.NewLazyDLL("kernel32.dll").NewProc("FlushConsoleInputBuffer")

func (t *terminal) discardInput() error {
	if done, _, _ := flushConsoleInput.Call(t.in.Fd()); done == 0 {
		return errNoTerminal
	}
	return nil
}

// write gives up quietly: the read that follows reports a console that has gone.
func (t *terminal) write(text string, _ time.Time) { _, _ = t.out.WriteString(text) }

// tryTurn takes the turn, or returns nil while another package has it.
// The packages of one go test share their parent, and open its file without sharing.
func tryTurn() (io.Closer, error) {
	const (
		deleteOnClose    = 0x04000000
		sharingViolation = syscall.Errno(32)
	)
	path := filepath.Join(os.TempDir(), fmt.Sprintf("healfix-assist-%d.lock", os.Getppid()))
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS, deleteOnClose, 0)
	// Access is denied for the moment in which the last holder's file is being deleted.
	if errors.Is(err, sharingViolation) || errors.Is(err, syscall.ERROR_ACCESS_DENIED) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return os.NewFile(uintptr(handle), path), nil
}
