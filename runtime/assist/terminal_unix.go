//go:build unix

package assist

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"
	"unsafe"
)

// A terminal is polled: macOS offers no deadlines on /dev/tty, and a read left waiting
// would swallow a line meant for another package or the shell.
type terminal struct{ fd int }

func openTerminal() (*terminal, error) {
	fd, err := syscall.Open("/dev/tty", syscall.O_RDWR|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, errNoTerminal
	}
	t := &terminal{fd}
	if err := t.inForeground(); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *terminal) close() { _ = syscall.Close(t.fd) }

// inForeground guards each read, which would stop a background process until someone resumes it.
func (t *terminal) inForeground() error {
	var group int32
	if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, uintptr(t.fd), syscall.TIOCGPGRP, uintptr(unsafe.Pointer(&group))); errno != 0 {
		return errNoTerminal
	}
	if int(group) != syscall.Getpgrp() {
		return errors.New("the tests run in the background")
	}
	return nil
}

// read returns some input, or os.ErrDeadlineExceeded. It looks once even if the deadline has passed.
func (t *terminal) read(deadline time.Time) (string, error) {
	buffer := make([]byte, 4096)
	for ; ; time.Sleep(pollInterval) {
		if err := t.inForeground(); err != nil {
			return "", err
		}
		n, err := syscall.Read(t.fd, buffer)
		switch {
		case n > 0:
			return string(buffer[:n]), nil
		case !busy(err):
			return "", errEndOfInput
		case time.Now().After(deadline):
			return "", os.ErrDeadlineExceeded
		}
	}
}

func (t *terminal) discardInput() error {
	// The bound is for a program that types without end.
	for range 1000 {
		if _, err := t.read(time.Time{}); errors.Is(err, os.ErrDeadlineExceeded) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return errors.New("the terminal's input is not from a person")
}

// write gives up quietly: the read that follows reports a terminal that has gone.
func (t *terminal) write(text string, deadline time.Time) {
	for rest := []byte(text); len(rest) > 0; {
		n, err := syscall.Write(t.fd, rest)
		switch {
		case n > 0:
			rest = rest[n:]
		case busy(err) && time.Now().Before(deadline):
			time.Sleep(pollInterval)
		default:
			return
		}
	}
}

func busy(err error) bool { return errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EINTR) }

// tryTurn takes the turn, or returns nil while another package has it. The packages of one go test share a
// process group; each group locks its own byte, so that other terminals are not held up.
func tryTurn() (io.Closer, error) {
	path := filepath.Join(os.TempDir(), fmt.Sprintf("healfix-assist-%d.lock", os.Getuid()))
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	err = syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK, Start: int64(syscall.Getpgrp()), Len: 1})
	if err == nil {
		return file, nil
	}
	_ = file.Close()
	if busy(err) || errors.Is(err, syscall.EACCES) {
		return nil, nil
	}
	return nil, fmt.Errorf("lock %s: %w", path, err)
}
