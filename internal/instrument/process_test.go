//go:build unix

package instrument

import (
	"os/exec"
	"testing"
)

func TestRunStatus(t *testing.T) {
	for script, want := range map[string]int{
		"exit 0": 0,
		"exit 3": 3,
		// The shell signals this process, and ends only if that is passed back to it.
		"kill -TERM $PPID; exec sleep 60": 143,
	} {
		if status, err := run(exec.Command("sh", "-c", script)); err != nil || status != want {
			t.Errorf("%s: status %d, %v; want %d", script, status, err, want)
		}
	}
}
