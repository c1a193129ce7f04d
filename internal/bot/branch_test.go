package bot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-github/v93/github"

	"github.com/healfix/healfix/internal/githubtest"
)

const fixBranch = "healfix/pr-1-tests_é"

func newPushingWorld(t *testing.T) *world {
	w := newWorld(t)
	w.options.Push = true
	return w
}

func (w *world) wantBranchFixesAll() {
	w.Helper()
	w.wantPatchFixesAll(w.hub.Git("diff", "feature", fixBranch) + "\n")
	if count := w.hub.Git("rev-list", "--count", "feature..."+fixBranch); count != "1" {
		w.Errorf("the branches are %s commits apart", count)
	}
}

func TestPullRequestOfFixesFollowsTheFirstOne(t *testing.T) {
	w := newPushingWorld(t)
	// As actions/checkout leaves it.
	githubtest.Git(t, w.ci, "config", "http."+strings.TrimSuffix(w.hub.API, "api/v3")+".extraheader", "AUTHORIZATION: basic other")
	w.run()
	w.wantWrites("git push", "POST pulls", postReview, postComment)
	w.wantBranchFixesAll()
	offer := w.hub.Pulls[1]
	w.wantText(offer.GetTitle()+" into "+offer.GetBase().GetRef(), "Fix 2 locators for #1 into feature")
	w.wantText(w.comment(), "Merge #2")

	w.ci = w.hub.Checkout("feature")
	w.run()
	w.wantWrites()

	w.update(suite(map[int]string{5: fixed(click("outside")), 30: click("inside")}))
	w.run()
	w.wantWrites("git push", "PATCH pulls/2", editComment)
	w.wantBranchFixesAll()

	w.update(fixed(w.tests()))
	w.run()
	w.wantWrites("PATCH pulls/2", "git push", "DELETE pulls/comments/", editComment)
	if branches := w.hub.Git("branch", "--list", "healfix/*"); offer.GetState() != "closed" || branches != "" {
		t.Errorf("the pull request is %s, and the branches are %q", offer.GetState(), branches)
	}
}

func TestDeclinedFixesAreNotOfferedAgain(t *testing.T) {
	w := newPushingWorld(t)
	w.run()
	w.hub.Pulls[1].State = new("closed")
	w.run()
	w.wantWrites(editComment)
	w.wantText(w.comment(), "offered in #2, which is closed")
}

func TestBranchWithSomeonesCommitIsLeftAlone(t *testing.T) {
	w := newPushingWorld(t)
	w.run()
	theirs := w.hub.Git("commit-tree", "-m", "Adjust the fixes", "-p", fixBranch, fixBranch+"^{tree}")
	w.hub.Git("branch", "--force", fixBranch, theirs)
	for _, tests := range []string{w.tests() + "// more\n", fixed(w.tests())} {
		w.update(tests)
		w.run()
		if w.wantText(w.comment(), "Someone has committed"); w.hub.Git("rev-parse", fixBranch) != theirs {
			t.Error("their commit is lost")
		}
	}
}

func TestForkGetsNoBranch(t *testing.T) {
	w := newPushingWorld(t)
	w.hub.Pulls[0].Head.Repo = &github.Repository{ID: new(int64(2))}
	w.run()
	w.wantWrites(postReview, postComment)
	w.wantText(w.comment(), "comes from a fork")
}

func TestForbiddenPushFailsAfterTheComment(t *testing.T) {
	w := newPushingWorld(t)
	w.hub.NoPush = true
	w.wantText(fmt.Sprint(w.post(w.findings())), "git push", "contents: write")
	w.wantPatchFixesAll(w.block(w.comment(), "diff"))
}
