package bot

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	// GitHub asks for a second between writes, and for a minute after a limit that names no time.
	writeGap     = time.Second
	unnamedLimit = time.Minute
	// longestWait keeps a job from idling through most of an hourly limit.
	longestWait = 10 * time.Minute
	maxAttempts = 4
)

type clock interface {
	Now() time.Time
	Sleep(context.Context, time.Duration) error
}

type realClock struct{}

func (realClock) Now() time.Time { return time.Now() }

func (realClock) Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

// A pacer keeps requests, which come one at a time, within GitHub's rate limits.
type pacer struct {
	next  http.RoundTripper
	clock clock
	say   func(format string, args ...any)

	nextRequest, nextWrite time.Time
}

func (p *pacer) RoundTrip(request *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		response, err := p.send(request)
		if err != nil {
			return nil, err
		}
		pause, named := namedPause(response.Header, p.clock.Now())
		limited := rateLimited(response, named)
		// A POST that timed out may have been carried out, and would then be made twice.
		again := limited || response.StatusCode >= http.StatusInternalServerError && request.Method != http.MethodPost
		switch {
		case named:
		case limited:
			pause = unnamedLimit << (attempt - 1)
		case again:
			pause = time.Second << (attempt - 1)
		}
		p.nextRequest = p.clock.Now().Add(pause)
		if !again || !limited && attempt == maxAttempts {
			return response, nil
		}
		_ = response.Body.Close()
		if attempt == maxAttempts {
			return nil, fmt.Errorf("still over GitHub's rate limit after %d attempts; run again later", attempt)
		}
	}
}

func (p *pacer) send(request *http.Request) (*http.Response, error) {
	wait := p.nextRequest.Sub(p.clock.Now())
	if wait > longestWait {
		return nil, fmt.Errorf("over GitHub's rate limit for another %v; run again after that", wait.Round(time.Second))
	}
	if wait > 0 {
		p.say("waiting %v for GitHub", wait.Round(time.Second))
	}
	if request.Method != http.MethodGet {
		wait = max(wait, p.nextWrite.Sub(p.clock.Now()))
		defer func() { p.nextWrite = p.clock.Now().Add(writeGap) }()
	}
	err := p.clock.Sleep(request.Context(), max(wait, 0))
	if err == nil && request.GetBody != nil {
		request = request.Clone(request.Context())
		request.Body, err = request.GetBody()
	}
	if err != nil {
		return nil, err
	}
	return p.next.RoundTrip(request)
}

// namedPause returns how long the headers ask to be left alone.
func namedPause(header http.Header, now time.Time) (pause time.Duration, named bool) {
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64)
	if err != nil || header.Get("X-Ratelimit-Remaining") != "0" {
		return 0, false
	}
	// The reset is by the server's clock, which this machine's may not match.
	if date, err := http.ParseTime(header.Get("Date")); err == nil {
		now = date
	}
	return time.Unix(reset+1, 0).Sub(now), true
}

// rateLimited tells a limit from a missing permission. Both are 403, and a secondary limit may show only in the message.
func rateLimited(response *http.Response, named bool) bool {
	if response.StatusCode != http.StatusForbidden {
		return response.StatusCode == http.StatusTooManyRequests
	}
	message, _ := io.ReadAll(io.LimitReader(response.Body, 1<<20)) // half a message is still an answer
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(message))
	return named || bytes.Contains(bytes.ToLower(message), []byte("rate limit"))
}
