package bot

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/healfix/healfix/internal/markdown"
	"github.com/healfix/healfix/internal/report"
)

// The bot's commits carry an address that belongs to no account.
const committerName, committerEmail = "healfix", "bot@healfix.invalid"

var unfitForRef = regexp.MustCompile(`[^\pL\pN-]`)

// A branch is the one that holds a pull request's fixes, as the remote has it now.
type branch struct {
	name string
	// tip is empty while there is no such branch.
	tip string
	// foreign is set once a person has committed to it.
	foreign bool
	// pulls are those that were ever opened from it.
	pulls []*github.PullRequest
}

// offerBranch keeps a pull request with the fixes open against the first one's branch, for as long as there are any.
func (r *run) offerBranch() error {
	if r.pull.GetHead().GetRepo().GetID() != r.pull.GetBase().GetRepo().GetID() {
		if r.summary.fixes.patch != "" {
			r.note("No branch of fixes was pushed, because this pull request comes from a fork.")
		}
		return nil
	}
	b, err := r.readBranch()
	switch {
	case err != nil:
	case b.foreign:
		r.note("Someone has committed to %s, so it stays as it is.", markdown.Code(b.name))
	case r.summary.fixes.patch == "":
		err = r.retire(b)
	default:
		err = r.publish(b)
	}
	if err != nil {
		r.note("The pull request with the fixes could not be brought up to date; the job's log says why.")
		// Not wrapped: where only this is forbidden, the job should fail rather than fall back.
		return errors.New(err.Error() + `; -push needs the permission "contents: write", and GitHub Actions must be allowed to create pull requests`)
	}
	return nil
}

func (r *run) readBranch() (b branch, err error) {
	b.name = fmt.Sprintf("healfix/pr-%d", r.Number)
	if folder := r.checkout.folder; folder != "." {
		b.name += "-" + unfitForRef.ReplaceAllString(strings.ReplaceAll(folder, "/", "--"), "_")
	}
	options := &github.PullRequestListOptions{State: "all", Head: r.owner() + ":" + b.name, ListOptions: fullPages}
	if b.pulls, err = all(r.client.PullRequests.ListIter(r.ctx, r.owner(), r.name(), options)); err != nil {
		return b, r.explain(err)
	}
	refs, err := r.checkout.word("ls-remote", "--", r.Remote, b.ref())
	if b.tip, _, _ = strings.Cut(refs, "\t"); b.tip == "" {
		return b, err
	}
	if err := r.checkout.fetch(b.tip); err != nil {
		return b, err
	}
	committer, err := r.checkout.headers(b.tip, "committer")
	b.foreign = !strings.Contains(strings.Join(committer, ""), "<"+committerEmail+">")
	return b, err
}

func (b branch) ref() string { return "refs/heads/" + b.name }

func (b branch) open() *github.PullRequest {
	if i := slices.IndexFunc(b.pulls, func(p *github.PullRequest) bool { return p.GetState() == "open" }); i >= 0 {
		return b.pulls[i]
	}
	return nil
}

func (r *run) publish(b branch) error {
	title := "Fix " + report.Plural(len(r.summary.fixes.items), "locator")
	body := fmt.Sprintf("These locators replace those that are broken in #%d. The healfix comment there has the evidence.\n", r.Number)
	commit, err := r.checkout.commit(r.summary.commit, r.summary.fixes.patch, title+"\n\n"+body)
	if err != nil {
		return err
	}
	offer := b.open()
	if i := slices.IndexFunc(b.pulls, func(p *github.PullRequest) bool { return p.GetHead().GetSHA() == commit }); i >= 0 && offer == nil {
		r.note("These fixes were offered in #%d, which is closed.", b.pulls[i].GetNumber())
		return nil
	}
	if b.tip != commit {
		if err := r.write("push the fixes to "+b.name, "", func(string) error { return r.move(b, commit) }); err != nil {
			return err
		}
	}
	pulls, base := r.client.PullRequests, r.pull.GetHead().GetRef()
	title += fmt.Sprintf(" for #%d", r.Number)
	switch {
	case offer == nil:
		err = r.write(fmt.Sprintf("open the pull request %q against %s", title, base), body, func(body string) (err error) {
			offer, _, err = pulls.Create(r.ctx, r.owner(), r.name(), github.CreatePullRequest{Title: &title, Body: &body, Head: b.name, Base: base})
			return err
		})
	case b.tip != commit && offer.GetTitle() != title:
		err = r.write(fmt.Sprintf("retitle pull request %d %q", offer.GetNumber(), title), "", r.edit(offer, &github.PullRequest{Title: &title}))
	}
	if offer != nil {
		r.note("Merge #%d to take all the fixes.", offer.GetNumber())
	}
	return err
}

func (r *run) retire(b branch) error {
	if offer := b.open(); offer != nil {
		if err := r.write(fmt.Sprintf("close pull request %d", offer.GetNumber()), "", r.edit(offer, &github.PullRequest{State: new("closed")})); err != nil {
			return err
		}
	}
	if b.tip == "" {
		return nil
	}
	return r.write("delete the branch "+b.name, "", func(string) error { return r.move(b, "") })
}

func (r *run) edit(pull, change *github.PullRequest) func(string) error {
	return func(string) error {
		_, _, err := r.client.PullRequests.Edit(r.ctx, r.owner(), r.name(), pull.GetNumber(), change)
		return err
	}
}

// move points the remote's branch at a commit, or deletes it for none. It fails if someone has pushed since the branch was read.
func (r *run) move(b branch, commit string) error {
	_, err := r.checkout.word("push", "--quiet", "--no-verify", "--no-follow-tags", "--force-with-lease="+b.ref()+":"+b.tip, "--", r.Remote, commit+":"+b.ref())
	return err
}

// commit makes a commit of a patch through an index of its own. It takes its date from
// the parent, so that the same fixes give the same commit and a rerun has nothing to push.
func (c *checkout) commit(parent, patch, message string) (string, error) {
	scratch, err := os.MkdirTemp("", "healfix-index-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	date, err := c.word("show", "--no-patch", "--no-show-signature", "--format=%cI", parent)
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME="+committerName, role+"_EMAIL="+committerEmail, role+"_DATE="+date)
	}
	step := func(input string, args ...string) (out string) {
		if err == nil {
			out, err = c.git(input, env, args...)
		}
		return strings.TrimSpace(out)
	}
	step("", "read-tree", parent)
	step(patch, "apply", "--cached", "--whitespace=nowarn")
	commit := step(message, "commit-tree", "--no-gpg-sign", "-p", parent, step("", "write-tree"))
	return commit, err
}
