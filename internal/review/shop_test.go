package review_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/internal/sidecar"
)

// The later designs of the page of testdata/shop.
const (
	redesign       = "SHOP_DESIGN=new"
	secondRedesign = "SHOP_DESIGN=newer"
)

// hurry gives a short timeout to tests that are meant to fail.
func hurry(tests ...string) string { return "SHOP_FAILING=" + strings.Join(tests, ",") }

var healfix = sync.OnceValue(func() string {
	program := filepath.Join(scratch, "healfix")
	if out, err := exec.Command("go", "build", "-o", program, "../../cmd/healfix").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	return program
})

// A shop is a copy of testdata/shop, on which the real commands run.
type shop struct{ *module }

var recording struct {
	sync.Mutex
	sidecar string
}

// recordedShop returns a shop whose suite has passed once on the old design. The tests share that run,
// and go on in parallel, as they mostly wait.
func recordedShop(t *testing.T) shop {
	t.Parallel()
	s := shop{newModule(t, string(must(os.ReadFile("testdata/shop/"+testFile))))}
	check(t, os.RemoveAll(filepath.Join(s.root, "e2e")))
	check(t, os.CopyFS(s.root, os.DirFS("testdata/shop")))
	recording.Lock()
	defer recording.Unlock()
	if recording.sidecar != "" {
		check(t, os.CopyFS(s.store.Dir, os.DirFS(recording.sidecar)))
		return s
	}
	s.passes(s.healing("."))
	recording.sidecar = filepath.Join(scratch, "sidecar")
	check(t, os.CopyFS(recording.sidecar, os.DirFS(s.store.Dir)))
	return s
}

func (s shop) command(env []string, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.root, slices.Concat(os.Environ(), []string{"CI="}, env)
	for name, value := range must(browsertest.DriverEnv(browsertest.DriverVersion)) {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// healing is healfix test, and plain is go test, on the tests that match. With -trimpath the copies share one build.
func (s shop) healing(tests string, env ...string) *exec.Cmd {
	return s.command(env, healfix(), "test", "-trimpath", "-run", tests, "./...")
}

func (s shop) plain(tests string, env ...string) *exec.Cmd {
	return s.command(env, "go", "test", "-count=1", "-run", tests, "./...")
}

func (s shop) passes(cmd *exec.Cmd) {
	s.t.Helper()
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "no tests to run") {
		s.t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

// fails checks that just these tests fail, and returns the output.
func (s shop) fails(cmd *exec.Cmd, tests ...string) string {
	s.t.Helper()
	cmd.Env = append(cmd.Env, hurry(tests...))
	out, err := cmd.CombinedOutput()
	output := string(out)
	if err == nil || strings.Count(output, "--- FAIL") != len(tests) ||
		slices.ContainsFunc(tests, func(test string) bool { return !strings.Contains(output, "--- FAIL: "+test) }) {
		s.t.Fatalf("%s: %v, want %s to fail\n%s", cmd, err, tests, output)
	}
	return output
}

// review starts healfix review, and returns the address that it prints.
func (s shop) review() string {
	cmd := s.command(nil, healfix(), "review")
	cmd.Stderr = os.Stderr
	stdout := must(cmd.StdoutPipe())
	check(s.t, cmd.Start())
	s.t.Cleanup(func() {
		check(s.t, cmd.Process.Signal(os.Interrupt))
		check(s.t, cmd.Wait())
	})
	return strings.TrimSpace(must(bufio.NewReader(stdout).ReadString('\n')))
}

// latest returns the newest event of the locator that holds the text.
func (s shop) latest(locator string) sidecar.Event {
	s.t.Helper()
	for _, run := range must(s.store.Latest()) {
		for _, event := range run.Events {
			if strings.Contains(event.Locator.String(), locator) {
				return event
			}
		}
	}
	s.t.Fatalf("no event for %s", locator)
	return sidecar.Event{}
}
