package bot

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A checkout is the git repository that was tested. The bot changes neither its files, its index nor its branches.
type checkout struct {
	ctx context.Context
	// top is its folder, and folder the module's slash path within it.
	top, folder string
	remote      string
	// head is the commit that is checked out.
	head    string
	parents []string
	shallow bool
	// login holds the variables that give git the token.
	login []string
}

// Folder returns the slash path of dir within its git checkout, or "." outside one.
func Folder(dir string) string {
	prefix, _ := (&checkout{ctx: context.Background(), top: dir}).word("rev-parse", "--show-prefix")
	return path.Clean(prefix)
}

func openCheckout(ctx context.Context, root, remote string) (*checkout, error) {
	c := &checkout{ctx: ctx, top: root, folder: Folder(root), remote: remote}
	facts, err := c.word("rev-parse", "--show-toplevel", "--is-shallow-repository", "HEAD")
	if err != nil {
		return nil, fmt.Errorf("%w; run in a git checkout of the pull request", err)
	}
	lines := strings.Split(facts, "\n")
	c.top, c.shallow, c.head = lines[0], lines[1] == "true", lines[2]
	c.parents, err = c.headers(c.head, "parent")
	return c, err
}

// headers reads a commit's own text, which names its parents in a shallow clone too.
func (c *checkout) headers(commit, name string) ([]string, error) {
	text, err := c.word("cat-file", "commit", commit)
	text, _, _ = strings.Cut(text, "\n\n")
	var values []string
	for line := range strings.SplitSeq(text, "\n") {
		if value, ok := strings.CutPrefix(line, name+" "); ok {
			values = append(values, value)
		}
	}
	return values, err
}

// tests reports whether the checkout is the commit, or its trial merge, which is what actions/checkout gives by default.
func (c *checkout) tests(commit string) bool {
	return c.head == commit || len(c.parents) == 2 && c.parents[1] == commit
}

// authorize lets git use the token with the repository's own server. It goes through
// the environment, because a command line shows in process lists and error messages.
func (c *checkout) authorize(cloneURL, token string) {
	server, err := url.Parse(cloneURL)
	if err != nil || !encrypted(server) {
		return
	}
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	// The empty value drops the header that actions/checkout leaves behind; GitHub refuses two.
	for _, header := range []string{"", "Authorization: Basic " + basicCredentials(token)} {
		c.login = append(c.login,
			fmt.Sprintf("GIT_CONFIG_KEY_%d=http.%s://%s/.extraheader", count, server.Scheme, server.Host),
			fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, header))
		count++
	}
	c.login = append(c.login, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
}

// fetch gets a commit from the remote, unless it is here already.
func (c *checkout) fetch(commit string) error {
	if _, err := c.word("cat-file", "-e", "--end-of-options", commit); err == nil {
		return nil
	}
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules"}
	if c.shallow {
		args = append(args, "--depth=1")
	}
	_, err := c.word(append(args, "--", c.remote, commit)...)
	return err
}

// word runs git and returns its output without the last line end.
func (c *checkout) word(args ...string) (string, error) {
	out, err := c.git("", nil, args...)
	return strings.TrimSuffix(out, "\n"), err
}

func (c *checkout) git(input string, env []string, args ...string) (string, error) {
	command := exec.CommandContext(c.ctx, "git", args...)
	var problem bytes.Buffer
	command.Dir, command.Stdin, command.Stderr = c.top, strings.NewReader(input), &problem
	command.Env = slices.Concat(os.Environ(), []string{"GIT_TERMINAL_PROMPT=0"}, c.login, env)
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(problem.String()), err.Error()))
	}
	return string(out), nil
}
