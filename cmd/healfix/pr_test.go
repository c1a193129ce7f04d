package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/healfix/healfix/internal/browsertest"
	"github.com/healfix/healfix/internal/githubtest"
)

// TestShardedWorkflow does what the example workflow does, from a redesign to a merged fix and a green plain run.
func TestShardedWorkflow(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	hub, dev, scratch := githubtest.New(t), t.TempDir(), t.TempDir()
	healfix, event := filepath.Join(scratch, "healfix"), filepath.Join(scratch, "event.json")
	output(t, "go", "build", "-o", healfix, ".")
	must(useDriver(t.Setenv, browsertest.DriverVersion))
	must(os.WriteFile(event, []byte(`{"pull_request": {"number": 1}}`), 0o666))
	for name, value := range map[string]string{
		"GITHUB_API_URL": hub.API, "GITHUB_REPOSITORY": githubtest.Repo, "GITHUB_TOKEN": githubtest.Token,
		"GITHUB_EVENT_PATH": event, "GITHUB_STEP_SUMMARY": filepath.Join(scratch, "summary.md"),
	} {
		t.Setenv(name, value)
	}
	run := func(checkout, program string, args ...string) {
		t.Helper()
		command := exec.Command(program, args...)
		command.Dir = filepath.Join(checkout, "e2e")
		out, err := command.CombinedOutput()
		t.Logf("%s %q:\n%s", filepath.Base(program), args, out)
		must(err)
	}
	push := func(branch string) {
		githubtest.Git(t, dev, "add", ".")
		githubtest.Git(t, dev, "commit", "--message=Work on "+branch)
		hub.Push(dev, "HEAD:refs/heads/"+branch)
	}
	edit := func(name string, pairs ...string) {
		text, err := os.ReadFile(filepath.Join(dev, name))
		must(err)
		must(os.WriteFile(filepath.Join(dev, name), []byte(strings.NewReplacer(pairs...).Replace(string(text))), 0o666))
	}

	archive, err := txtar.ParseFile("testdata/shop.txtar")
	must(err)
	files, err := txtar.FS(archive)
	must(err)
	must(os.CopyFS(dev, files))
	githubtest.Git(t, dev, "init")
	run(dev, "go", "mod", "tidy")
	run(dev, healfix, "test", "-tags", "e2e", "./...")
	push("main")
	edit("app.html", `id="add"`, `id="add-item"`, `id="coupon"`, `id="voucher"`)
	edit("e2e/cart_test.go", "SPRING", "SUMMER")
	push("feature")
	hub.Open("feature", "main")

	merge := []string{"merge"}
	for _, test := range []string{"TestAdd", "TestCoupon"} {
		shard := hub.Checkout("feature")
		run(shard, healfix, "test", "-tags", "e2e", "-run", "^("+test+")$", "./...")
		merge = append(merge, filepath.Join(shard, "e2e", ".healfix"))
	}
	last := hub.Checkout("feature")
	run(last, healfix, merge...)
	run(last, healfix, "prune")
	run(last, healfix, "pr", "-push")

	if changed := githubtest.Git(t, last, "status", "--short"); changed != "" {
		t.Errorf("merge, prune and pr changed the checkout:\n%s", changed)
	}
	if len(hub.Comments) != 1 || len(hub.ReviewComments) != 1 || len(hub.Pulls) != 2 {
		t.Fatalf("writes: %q", hub.Writes)
	}
	comment, suggestion := hub.Comments[0].GetBody(), hub.ReviewComments[0]
	if !strings.Contains(comment, "healfix: 2 healed") || suggestion.GetPath() != "e2e/cart_test.go" || suggestion.GetLine() != 21 {
		t.Errorf("%s\n%s", comment, suggestion)
	}
	t.Log(comment, suggestion.GetBody())
	run(hub.Checkout(hub.Pulls[1].GetHead().GetRef()), "go", "test", "-tags", "e2e", "./...")
}
