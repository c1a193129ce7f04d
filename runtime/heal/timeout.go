package heal

import (
	"errors"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"time"

	"github.com/mxschmitt/playwright-go"
)

func duration(milliseconds float64) time.Duration {
	return time.Duration(min(milliseconds*float64(time.Millisecond), math.MaxInt64/2))
}

// milliseconds rounds up, because to playwright-go 0 is no limit, and a spent limit must not become none.
func milliseconds(d time.Duration) float64 {
	if d == 0 {
		return 0
	}
	return max(1, math.Ceil(float64(d)/float64(time.Millisecond)))
}

// limited returns a copy of a method's options with another timeout, or the same options for a limit of 0.
func limited[O any](options []O, limit time.Duration) []O {
	if limit == 0 {
		return options
	}
	copied := make([]O, 1)
	if len(options) == 1 {
		copied[0] = options[0]
	}
	if timeout := reflect.ValueOf(copied).Index(0).FieldByName("Timeout"); timeout.IsValid() {
		timeout.Set(reflect.ValueOf(playwright.Float(milliseconds(limit))))
	}
	return copied
}

// retime makes the error of a call that was sent with a limit name the timeout that the user set.
func retime(err error, limit, original time.Duration) error {
	if err == nil || limit == 0 {
		return err
	}
	sent := regexp.MustCompile(`([Tt]imeout:? )` + strconv.FormatFloat(milliseconds(limit), 'f', -1, 64) + `ms`)
	restored := "${1}" + strconv.FormatFloat(float64(original)/float64(time.Millisecond), 'f', -1, 64) + "ms"
	text := sent.ReplaceAllString(err.Error(), restored)
	if text == err.Error() {
		return err
	}
	var cause *playwright.Error
	if errors.As(err, &cause) {
		cause.Message, cause.Stack = sent.ReplaceAllString(cause.Message, restored), sent.ReplaceAllString(cause.Stack, restored)
	}
	return &retimedError{text, err}
}

type retimedError struct {
	text string
	err  error
}

func (e *retimedError) Error() string { return e.text }

func (e *retimedError) Unwrap() error { return e.err }
