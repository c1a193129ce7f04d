package ocr

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/runtime/ocr/wire"
)

// A helper is a running helper program. It ends when its input closes, as it does when this process ends.
type helper struct {
	cmd     *exec.Cmd
	queries io.Writer
	replies *json.Decoder
	stderr  strings.Builder
}

// helpers keeps programs warm between queries. Each takes a processor and some tens of megabytes.
var helpers = struct {
	sync.Mutex
	idle []*helper
	busy chan struct{}
}{busy: make(chan struct{}, min(runtime.NumCPU(), 4))}

// helperPath returns the helper that healfix test named, or else the one that it or healfix doctor built last.
func helperPath() (string, error) {
	if path := os.Getenv(settings.OCRHelperVariable); path != "" {
		return path, nil
	}
	dir, err := wire.HelperDir()
	if err != nil {
		return "", ErrUnavailable
	}
	builds, _ := os.ReadDir(dir)
	var newest string
	var built time.Time
	for _, build := range builds {
		path := filepath.Join(dir, build.Name(), wire.HelperName())
		if info, err := os.Stat(path); err == nil && info.ModTime().After(built) {
			newest, built = path, info.ModTime()
		}
	}
	if newest == "" {
		return "", ErrUnavailable
	}
	return newest, nil
}

func takeHelper() (*helper, error) {
	path, err := helperPath()
	if err != nil {
		return nil, err
	}
	helpers.Lock()
	defer helpers.Unlock()
	if last := len(helpers.idle) - 1; last >= 0 {
		h := helpers.idle[last]
		helpers.idle = helpers.idle[:last]
		return h, nil
	}
	h := &helper{cmd: exec.Command(path)}
	// Tesseract's threads spin while they wait for each other, which on a busy machine costs seconds.
	h.cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	h.cmd.Stderr = &h.stderr
	if h.queries, err = h.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	replies, err := h.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	h.replies = json.NewDecoder(replies)
	if err := h.cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return h, nil
}

// ask sends a query to a helper. Tesseract cannot be interrupted, so a helper that is late is killed.
func ask(ctx context.Context, query wire.Query) ([][]wire.Match, error) {
	select {
	case helpers.busy <- struct{}{}:
		defer func() { <-helpers.busy }()
	case <-ctx.Done():
		return nil, errTimeout
	}
	h, err := takeHelper()
	if err != nil {
		return nil, err
	}
	spare := context.AfterFunc(ctx, func() { _ = h.cmd.Process.Kill() })
	var reply wire.Reply
	if err = json.NewEncoder(h.queries).Encode(query); err == nil {
		err = h.replies.Decode(&reply)
	}
	if inTime := spare(); !inTime || err != nil {
		_ = h.cmd.Process.Kill()
		ended := h.cmd.Wait()
		if !inTime {
			return nil, errTimeout
		}
		complaint, _, _ := strings.Cut(h.stderr.String(), "\n")
		return nil, fmt.Errorf("%w: the helper failed: %s", ErrUnavailable, cmp.Or(complaint, fmt.Sprint(cmp.Or(ended, err))))
	}
	helpers.Lock()
	helpers.idle = append(helpers.idle, h)
	helpers.Unlock()
	if reply.Error != "" {
		return nil, fmt.Errorf(`OCR failed: %s; see "healfix doctor"`, reply.Error)
	}
	return reply.Matches, nil
}
